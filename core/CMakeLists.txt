find_package(Threads REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(tl-expected REQUIRED)
find_package(Boost 1.81 REQUIRED CONFIG)
find_package(OpenSSL 3 REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_library(switchyard_guard SHARED)
add_library(switchyard::guard ALIAS switchyard_guard)
switchyard_add_folders(switchyard_guard
  switchyard/base switchyard/policy switchyard/stats switchyard/limit switchyard/breaker switchyard/bulkhead
  switchyard/retry switchyard/guard switchyard/route)
target_compile_features(switchyard_guard PUBLIC cxx_std_20)
target_include_directories(switchyard_guard SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(switchyard_guard PUBLIC tl::expected Threads::Threads PRIVATE fmt::fmt-header-only)
# Calls within the library are direct, and can be inlined.
target_compile_options(switchyard_guard PRIVATE -fno-semantic-interposition -fno-plt -fvisibility-inlines-hidden)
target_link_options(switchyard_guard PRIVATE -Wl,-Bsymbolic-functions)
target_sources(switchyard_guard PUBLIC FILE_SET HEADERS BASE_DIRS . FILES
  # What users include.
  switchyard/guard/guard.h switchyard/guard/registry.h switchyard/route/route.h switchyard/route/router.h
  switchyard/base/manual_clock.h switchyard/breaker/breaker.h switchyard/bulkhead/semaphore.h
  switchyard/limit/token_bucket.h switchyard/limit/window_limiter.h switchyard/stats/ring_counter.h
  # What those include.
  switchyard/base/clock.h switchyard/base/enum_names.h switchyard/base/environment.h switchyard/base/events.h
  switchyard/base/outcome.h switchyard/base/per_cpu.h switchyard/base/platform.h switchyard/base/result.h
  switchyard/base/spin_lock.h switchyard/base/time.h switchyard/breaker/failure_window.h
  switchyard/guard/admission.h switchyard/guard/attempt_loop.h switchyard/guard/call.h
  switchyard/guard/call_options.h switchyard/guard/inline_driver.h switchyard/guard/permit.h
  switchyard/guard/report.h switchyard/limit/limit_decision.h switchyard/policy/config.h
  switchyard/policy/resource_policy.h switchyard/policy/route_policy.h switchyard/policy/rules.h
  switchyard/route/attributes.h switchyard/stats/counts.h switchyard/stats/histogram.h switchyard/stats/history.h
  switchyard/stats/meter.h switchyard/stats/ring.h switchyard/stats/tally.h)

add_library(switchyard_protocol STATIC)
switchyard_add_folders(switchyard_protocol switchyard/config switchyard/protocol)
target_link_libraries(switchyard_protocol PUBLIC switchyard_guard fmt::fmt Boost::headers PRIVATE yaml-cpp)

add_library(switchyard_net STATIC)
switchyard_add_folders(switchyard_net switchyard/net)
target_link_libraries(switchyard_net PUBLIC switchyard_guard fmt::fmt PRIVATE Boost::headers OpenSSL::SSL)

# These hold Boost's own sources, or Asio and Beast, and seldom change.
set_source_files_properties(
  switchyard/config/boost_json_source.cpp switchyard/net/boost_url_source.cpp switchyard/net/stream.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(switchyard_agent STATIC)
switchyard_add_folders(switchyard_agent switchyard/sqlite switchyard/store switchyard/control switchyard/agent)
target_compile_definitions(switchyard_agent PUBLIC SWITCHYARD_VERSION="${PROJECT_VERSION}")
target_link_libraries(switchyard_agent PUBLIC switchyard_protocol switchyard_net SQLiteCpp PRIVATE OpenSSL::Crypto)

add_library(switchyard_service SHARED)
add_library(switchyard::service ALIAS switchyard_service)
switchyard_add_folders(switchyard_service switchyard/service)
target_link_libraries(switchyard_service PUBLIC switchyard_guard PRIVATE switchyard_agent)
target_link_options(switchyard_service PRIVATE
  -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/switchyard/service/exports.map)
target_sources(switchyard_service PUBLIC FILE_SET HEADERS BASE_DIRS . FILES
  switchyard/switchyard.h switchyard/service/service.h switchyard/config/load_config.h)

foreach(name guard service)
  set_target_properties(switchyard_${name} PROPERTIES
    EXPORT_NAME ${name} VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endforeach()

if(SWITCHYARD_CONSOLE)
  add_library(switchyard_fleet STATIC)
  switchyard_add_folders(switchyard_fleet
    switchyard/fleet switchyard/fleet/environments switchyard/fleet/poll switchyard/fleet/analysis
    switchyard/fleet/changes)
  set_target_properties(switchyard_fleet PROPERTIES AUTOMOC ON)
  target_link_libraries(switchyard_fleet PUBLIC switchyard_protocol Qt6::Network PRIVATE Qt6Keychain::Qt6Keychain)
endif()

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/switchyard)
install(TARGETS switchyard_guard switchyard_service EXPORT switchyard-targets FILE_SET HEADERS)
install(EXPORT switchyard-targets NAMESPACE switchyard:: DESTINATION ${package_dir})
write_basic_package_version_file(switchyard-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_SOURCE_DIR}/resources/packaging/switchyard-config.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/switchyard-config-version.cmake DESTINATION ${package_dir})
