cmake_minimum_required(VERSION 3.25)
project(switchyard VERSION 0.1.0 LANGUAGES CXX)

option(SWITCHYARD_CONSOLE "Build the console, which needs Qt" ${PROJECT_IS_TOP_LEVEL})
option(SWITCHYARD_PROGRAMS "Build the demo and the examples" ${PROJECT_IS_TOP_LEVEL})
option(SWITCHYARD_TESTS "Build the tests and benchmarks, which need Qt Test" OFF)
option(SWITCHYARD_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

include(GNUInstallDirs)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_INSTALL_RPATH "$ORIGIN" "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}")

add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wnon-virtual-dtor -Wold-style-cast)
# GCC mistakes the sources of a unity build for headers.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
if(SWITCHYARD_WERROR)
  add_compile_options(-Werror)
endif()

# Adds the sources of each folder to a target. A folder is compiled, and linted, as one unit: most of the time of
# both goes to the headers of Qt and Boost.
function(switchyard_add_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    string(MAKE_C_IDENTIFIER ${folder} group)
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

if(SWITCHYARD_CONSOLE)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Network Charts)
  find_package(Qt6Keychain REQUIRED)
endif()

add_subdirectory(core)
if(SWITCHYARD_CONSOLE)
  add_subdirectory(ui)
endif()
add_subdirectory(app)
if(SWITCHYARD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
