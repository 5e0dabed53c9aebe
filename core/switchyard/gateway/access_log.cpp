#include <switchyard/gateway/access_log.h>

#include <switchyard/config/json.h>
#include <switchyard/protocol/timestamp.h>

#include <boost/json/monotonic_resource.hpp>

#include <format>
#include <mutex>

#include <fcntl.h>
#include <unistd.h>

namespace switchyard::gateway {
namespace {

/// A path may be any bytes, and JSON holds only UTF-8.
std::string loggedPathOf(std::string_view target) {
    constexpr std::size_t longest = 2048;
    std::string path;
    std::string_view whole = target.substr(0, target.find('?'));
    // The start of a whole URL may hold a password.
    if (const std::size_t scheme = whole.find("://"); !whole.starts_with('/') && scheme != std::string_view::npos) {
        whole.remove_prefix(std::min(whole.find('/', scheme + 3), whole.size()));
    }
    for (const char letter : whole.substr(0, longest)) {
        if (const auto byte = static_cast<unsigned char>(letter); byte < 0x7f) {
            path += letter;
        } else {
            path += std::format("%{:02X}", byte);
        }
    }
    return path;
}

std::string lineOf(const Access& access) {
    std::array<unsigned char, 2048> room;
    json::monotonic_resource memory{room.data(), room.size()};
    json::value line(json::object_kind, &memory);
    json::object& fields = line.get_object();
    fields.reserve(16);
    const auto putText = [&fields](std::string_view key, std::string_view text) {
        if (!text.empty()) {
            fields.emplace(key, text);
        }
    };
    putText("time", formatTimestamp(std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now())));
    putText("client", access.client);
    putText("method", access.method);
    putText("host", access.host);
    putText("path", loggedPathOf(access.target));
    fields.emplace("status", access.status);
    fields.emplace("micros", access.took / std::chrono::microseconds{1});
    fields.emplace("received", access.received);
    fields.emplace("sent", access.sent);
    putText("resource", access.resource);
    putText("outcome", access.outcome);
    if (access.attempts > 0) {
        fields.emplace("attempts", access.attempts);
    }
    putText("group", access.group);
    putText("pool", access.pool);
    putText("endpoint", access.endpoint);
    putText("error", access.error);
    return toText(line);
}

std::error_code append(const std::filesystem::path& file, std::string_view text) {
    const bool isOwn = file != GatewayConfig::standardOutput;
    const int descriptor =
        isOwn ? ::open(file.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0640) : STDOUT_FILENO;
    ssize_t written = descriptor;
    while (written >= 0 && !text.empty()) {
        written = ::write(descriptor, text.data(), text.size());
        text.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
    const std::error_code error{written < 0 ? errno : 0, std::generic_category()};
    if (isOwn && descriptor >= 0) {
        ::close(descriptor);
    }
    return error;
}

}  // namespace

struct AccessLog::Backlog {
    void write() {
        std::unique_lock lock{mutex};
        const std::string batch = std::exchange(lines, {});
        const std::uint64_t overflow = std::exchange(dropped, 0);
        lock.unlock();
        const std::error_code error = batch.empty() ? std::error_code{} : append(file, batch);
        if (const bool fails = error || overflow > 0; fails && lost == 0) {
            warn(std::format("the access log is losing lines: {}",
                             error ? error.message() : "it is written too slowly"));
        } else if (!fails && lost > 0) {
            warn(std::format("the access log works again, and has lost up to {} lines", std::exchange(lost, 0)));
        }
        lost += overflow + (error ? static_cast<std::uint64_t>(std::ranges::count(batch, '\n')) : 0);
    }

    std::filesystem::path file;
    std::function<void(const std::string&)> warn;
    std::mutex mutex{};
    std::string lines{};
    std::uint64_t dropped = 0;
    /// The writer's own.
    std::uint64_t lost = 0;
};

AccessLog::AccessLog(std::filesystem::path file, std::function<void(const std::string&)> warn)
    : backlog_{std::make_shared<Backlog>(std::move(file), std::move(warn))} {
    if (const std::error_code error = append(backlog_->file, {})) {
        throw ConfigError{std::format("cannot write the access log {}: {}", backlog_->file.string(), error.message())};
    }
}

AccessLog::~AccessLog() {
    writer_.post([backlog = backlog_] { backlog->write(); });
    writer_.stop(std::chrono::steady_clock::now() + std::chrono::seconds{1});
}

void AccessLog::record(const Access& access) {
    const std::string line = lineOf(access);
    const std::scoped_lock lock{backlog_->mutex};
    if (backlog_->lines.size() > largestBacklog) {
        ++backlog_->dropped;
        return;
    }
    if (backlog_->lines.empty()) {
        writer_.runAt(std::chrono::steady_clock::now() + std::chrono::milliseconds{50},
                      [backlog = backlog_] { backlog->write(); });
    }
    backlog_->lines.append(line).push_back('\n');
}

}  // namespace switchyard::gateway
