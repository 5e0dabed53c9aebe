#pragma once

#include <switchyard/base/events.h>
#include <switchyard/base/worker.h>

#include <filesystem>

namespace switchyard::gateway {

/// One request. What is empty is left out.
struct Access {
    std::string_view client{};
    std::string_view method{};
    std::string_view host{};
    /// Its query is not logged, since that often holds secrets.
    std::string_view target{};
    int status = 0;
    Duration took{};
    std::uint64_t received = 0;
    std::uint64_t sent = 0;
    std::string_view resource{};
    std::string_view outcome{};
    int attempts = 0;
    std::string_view group{};
    std::string_view pool{};
    std::string_view endpoint{};
    std::string_view error{};
};

/// Writes a line of JSON for each request, on a thread of its own. The file is opened anew for each batch, so it can be
/// rotated at any time. Thread-safe.
class AccessLog {
public:
    /// While the disk is slower than this, further lines are counted and dropped.
    static constexpr std::size_t largestBacklog = 16 << 20;

    /// Throws `ConfigError` if the file cannot be written.
    AccessLog(std::filesystem::path file, std::function<void(const std::string&)> warn);
    AccessLog(const AccessLog&) = delete;
    AccessLog& operator=(const AccessLog&) = delete;
    /// Gives what is left a second to be written.
    ~AccessLog();

    void record(const Access& access);

private:
    struct Backlog;

    std::shared_ptr<Backlog> backlog_;
    Worker writer_{"yard-access-log"};
};

}  // namespace switchyard::gateway
