cmake_minimum_required(VERSION 4.4)
project(user LANGUAGES CXX)
find_package(switchyard 0.1 REQUIRED)
add_compile_options(-Wall -Wextra -Werror)

add_executable(embed ../../app/examples/embed.cpp)
target_link_libraries(embed PRIVATE switchyard::service)

add_executable(guard_only ../../app/examples/guard_only.cpp)
target_link_libraries(guard_only PRIVATE switchyard::guard)

# Each header that users include must compile alone.
foreach(header guard/guard guard/registry route/route route/router base/manual_clock breaker/breaker bulkhead/semaphore
    bulkhead/bulkhead bulkhead/thread_pool cache/cache guard/fallbacks limit/keyed_limiter limit/leaky_bucket
    limit/limiter limit/token_bucket limit/window_limiter retry/retrier stats/ring_counter asio/async_call)
  file(WRITE ${PROJECT_BINARY_DIR}/${header}.cpp "#include <switchyard/${header}.h>\n")
  target_sources(guard_only PRIVATE ${PROJECT_BINARY_DIR}/${header}.cpp)
endforeach()
