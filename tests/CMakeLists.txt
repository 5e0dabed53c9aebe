find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)
find_package(benchmark REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(Boost 1.81 REQUIRED CONFIG)

add_library(test_support STATIC)
switchyard_add_folders(test_support support)
# By itself, so that a program with a main of its own can use the rest.
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_link_libraries(test_support PUBLIC Qt6::Test SQLiteCpp switchyard_protocol switchyard_net)

# One program for a group of folders. `PROGRAM ClassTest [function]` runs a part of it.
function(switchyard_add_tests name)
  cmake_parse_arguments(arg "" "" "FOLDERS;LINK" ${ARGN})
  add_executable(${name})
  switchyard_add_folders(${name} ${arg_FOLDERS})
  set_target_properties(${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE test_support ${arg_LINK})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

switchyard_add_tests(guard_tests FOLDERS base stats limit breaker bulkhead guard route cache asio LINK rapidcheck)
switchyard_add_tests(service_tests FOLDERS config protocol net client store outbox control agent alerts cluster gateway
  LINK switchyard_gateway)
# These start Prometheus, Alertmanager, nginx and other programs.
switchyard_add_tests(interop_tests FOLDERS interop LINK switchyard_agent switchyard_service)

include(docs/examples.cmake)
switchyard_add_tests(docs_tests FOLDERS docs LINK switchyard_service)
target_include_directories(docs_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

foreach(name outbox override)
  add_executable(${name}_soak soak/${name}_kills.cpp)
  set_target_properties(${name}_soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name}_soak PRIVATE switchyard_service switchyard_protocol switchyard_net)
endforeach()
add_test(NAME outbox_kills COMMAND outbox_soak 20)
add_test(NAME override_kills COMMAND override_soak 200)

add_executable(rollouts soak/rollouts.cpp)
set_target_properties(rollouts PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(rollouts PRIVATE switchyard_guard)
add_test(NAME rollouts COMMAND rollouts)

add_subdirectory(fuzz)

add_test(NAME install_test
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/install_test.sh ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})

if(SWITCHYARD_CONSOLE AND SWITCHYARD_PROGRAMS)
  add_library(test_console OBJECT)
  switchyard_add_folders(test_console support/console)
  target_compile_options(test_console PRIVATE -O0)
  target_link_libraries(test_console PUBLIC test_support switchyard_ui switchyard_service)

  switchyard_add_tests(console_tests FOLDERS fleet ui LINK test_console)
  target_compile_definitions(console_tests PRIVATE LUPDATE="${SWITCHYARD_lupdate}")
  # A process can join only one session bus, so the tests with a keyring or notifications have a program of their own.
  switchyard_add_tests(keyring_tests FOLDERS keyring LINK test_console Qt6::DBus)
  switchyard_add_tests(e2e_tests FOLDERS e2e LINK test_console)
  add_dependencies(e2e_tests switchyard switchyard-demo)
  add_dependencies(interop_tests switchyard-gateway yardctl)
  switchyard_add_tests(ctl_tests FOLDERS ctl LINK switchyard_fleet switchyard_service)
  foreach(name ctl keyring)
    add_dependencies(${name}_tests yardctl switchyard-example)
  endforeach()
endif()

add_custom_target(benchmarks)
function(switchyard_add_benchmark name)
  add_executable(${name}_bench bench/${name}.cpp)
  set_target_properties(${name}_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name}_bench PRIVATE switchyard_service ${ARGN})
  add_dependencies(benchmarks ${name}_bench)
endfunction()

switchyard_add_benchmark(call_path benchmark::benchmark)
switchyard_add_benchmark(patterns benchmark::benchmark)
switchyard_add_benchmark(routing benchmark::benchmark switchyard_net)
switchyard_add_benchmark(outbox)
switchyard_add_benchmark(overload)
switchyard_add_benchmark(cluster test_support)
switchyard_add_benchmark(agent switchyard_protocol switchyard_net)
if(SWITCHYARD_PROGRAMS)
  switchyard_add_benchmark(gateway test_support)
  add_dependencies(gateway_bench switchyard-gateway)
endif()
if(SWITCHYARD_CONSOLE)
  switchyard_add_benchmark(console switchyard_ui)
  switchyard_add_benchmark(ctl)
  target_compile_definitions(ctl_bench PRIVATE YARDCTL="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/yardctl")
  add_dependencies(ctl_bench yardctl)
endif()
