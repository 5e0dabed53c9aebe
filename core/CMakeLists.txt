find_package(Threads REQUIRED)
find_package(Boost 1.81 REQUIRED CONFIG)
find_package(OpenSSL 3 REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(SQLite3 REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(HIREDIS_INCLUDE_DIR hiredis/hiredis.h REQUIRED)
find_library(HIREDIS_LIBRARY hiredis REQUIRED)

add_library(switchyard_guard SHARED)
add_library(switchyard::guard ALIAS switchyard_guard)
set(guard_folders
  switchyard/base switchyard/policy switchyard/stats switchyard/limit switchyard/breaker switchyard/bulkhead
  switchyard/retry switchyard/guard switchyard/route switchyard/cache)
switchyard_add_folders(switchyard_guard ${guard_folders})
target_compile_features(switchyard_guard PUBLIC cxx_std_23)
target_include_directories(switchyard_guard SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(switchyard_guard PUBLIC Threads::Threads)
# Calls within the library are direct, and can be inlined.
target_compile_options(switchyard_guard PRIVATE -fno-semantic-interposition -fno-plt -fvisibility-inlines-hidden)
target_link_options(switchyard_guard PRIVATE -Wl,-Bsymbolic-functions)
# All its headers are installed but these, which only its own sources and the service's include.
file(GLOB guard_headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} switchyard/*/*.h)
list(JOIN guard_folders "|" pattern)
list(FILTER guard_headers INCLUDE REGEX "^(${pattern}|switchyard/asio)/")
foreach(private base/cycle_timer base/event_log base/text base/worker cache/recent_values guard/attachment guard/fleet_limits guard/gate
    guard/in_flight guard/place_wait guard/resource guard/resource_limit guard/runtime guard/step_aside policy/request_path
    policy/require policy/validate route/matcher route/pool route/route_state route/route_table route/trial route/trip)
  list(REMOVE_ITEM guard_headers switchyard/${private}.h)
endforeach()
target_sources(switchyard_guard PUBLIC FILE_SET HEADERS BASE_DIRS . FILES ${guard_headers})

add_library(switchyard_protocol STATIC)
switchyard_add_folders(switchyard_protocol switchyard/config switchyard/protocol)
target_link_libraries(switchyard_protocol PUBLIC switchyard_guard Boost::headers PRIVATE yaml-cpp)

add_library(switchyard_net STATIC)
switchyard_add_folders(switchyard_net switchyard/net)
target_link_libraries(switchyard_net PUBLIC switchyard_guard PRIVATE Boost::headers OpenSSL::SSL)

# These hold Boost's own sources.
set_source_files_properties(
  switchyard/config/boost_json_source.cpp switchyard/net/boost_url_source.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(switchyard_sqlite STATIC)
switchyard_add_folders(switchyard_sqlite switchyard/sqlite)
target_link_libraries(switchyard_sqlite PUBLIC switchyard_guard SQLiteCpp PRIVATE SQLite3::SQLite3)

add_library(switchyard_agent STATIC)
switchyard_add_folders(switchyard_agent switchyard/store switchyard/outbox switchyard/control
  switchyard/client switchyard/agent switchyard/alerts switchyard/cluster)
target_compile_definitions(switchyard_agent PUBLIC SWITCHYARD_VERSION="${PROJECT_VERSION}")
target_link_libraries(switchyard_agent PUBLIC switchyard_protocol switchyard_net switchyard_sqlite
  PRIVATE OpenSSL::Crypto SQLite3::SQLite3 ${HIREDIS_LIBRARY})
target_include_directories(switchyard_agent SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR} ${HIREDIS_INCLUDE_DIR})

add_library(switchyard_service SHARED)
add_library(switchyard::service ALIAS switchyard_service)
switchyard_add_folders(switchyard_service switchyard/service)
target_link_libraries(switchyard_service PUBLIC switchyard_guard PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,switchyard_agent>)
target_link_options(switchyard_service PRIVATE
  -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/switchyard/service/exports.map)
target_sources(switchyard_service PUBLIC FILE_SET HEADERS BASE_DIRS . FILES
  switchyard/switchyard.h switchyard/service/service.h switchyard/config/load_config.h
  switchyard/client/http_client.h switchyard/net/http_message.h switchyard/outbox/outbox.h  switchyard/outbox/write_behind.h)

add_library(switchyard_gateway STATIC EXCLUDE_FROM_ALL)
switchyard_add_folders(switchyard_gateway switchyard/gateway)
target_link_libraries(switchyard_gateway PUBLIC switchyard_service switchyard_agent)

foreach(name guard service)
  set_target_properties(switchyard_${name} PROPERTIES
    EXPORT_NAME ${name} VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endforeach()

if(SWITCHYARD_CONSOLE)
  add_library(switchyard_fleet STATIC)
  switchyard_add_folders(switchyard_fleet
    switchyard/fleet switchyard/fleet/environments switchyard/fleet/poll switchyard/fleet/analysis
    switchyard/fleet/changes switchyard/fleet/history)
  set_target_properties(switchyard_fleet PROPERTIES AUTOMOC ON)
  target_link_libraries(switchyard_fleet PUBLIC switchyard_protocol switchyard_sqlite Qt6::Network
    PRIVATE Qt6Keychain::Qt6Keychain)
endif()

set(resources ${PROJECT_SOURCE_DIR}/resources)
install(FILES ${resources}/openapi.yaml ${resources}/config.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/switchyard)
install(DIRECTORY ${resources}/prometheus ${resources}/samples DESTINATION ${CMAKE_INSTALL_DATADIR}/switchyard)

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/switchyard)
install(TARGETS switchyard_guard switchyard_service EXPORT switchyard-targets FILE_SET HEADERS)
install(EXPORT switchyard-targets NAMESPACE switchyard:: DESTINATION ${package_dir})
write_basic_package_version_file(switchyard-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_SOURCE_DIR}/resources/packaging/switchyard-config.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/switchyard-config-version.cmake DESTINATION ${package_dir})
