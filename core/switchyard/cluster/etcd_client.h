#pragma once

#include <switchyard/base/worker.h>
#include <switchyard/cluster/etcd_messages.h>
#include <switchyard/net/http_client.h>

#include <condition_variable>

namespace switchyard::etcd {

struct Failure {
    std::string cause;
    /// etcd said no, so neither waiting nor another member would help.
    bool refused = false;
    /// Some attempt went unanswered, or was answered 5xx, and either can still take effect.
    bool mayHaveActed = false;
};

template <class Value>
using Expected = std::expected<Value, Failure>;

/// Long enough for etcd to elect a leader.
inline constexpr std::chrono::seconds electionPatience{3};

/// Speaks to one member of etcd at a time, and moves on to the next when that fails. Its calls block, so all that uses
/// etcd runs on its worker, one thing at a time.
class Client {
public:
    struct Watcher {
        /// From now on no write is missed.
        Task onBegun;
        /// Empty if the key was deleted.
        std::function<void(const std::string& value)> onValue;
        Task onEnded;
    };

    /// Throws `ConfigError` for a password or a certificate that cannot be read.
    explicit Client(EtcdConfig config);
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client();

    [[nodiscard]] const EtcdConfig& config() const { return config_; }
    /// These two are thread-safe.
    [[nodiscard]] Worker& worker() { return worker_; }
    /// Ends the call under way, and the worker.
    void stop();

    /// Posts to `/v3/` and the path. With any `patience` it tries again until that has passed and most members have
    /// been asked, so the request must be safe to repeat.
    [[nodiscard]] Expected<json::value> call(std::string_view path, const json::object& body, Duration patience = {});
    /// One brief try, after `stop`.
    void callLast(std::string_view path, const json::object& body);
    /// Whether the last call got an answer.
    [[nodiscard]] bool isReachable() const { return reachable_; }
    [[nodiscard]] bool isStopped() const;
    /// How many logins in a row have taken too long.
    [[nodiscard]] int lateLogins() const { return lateLogins_; }

    /// Replaces the earlier watch. The callbacks run on the worker.
    void watch(std::string_view key, Watcher watcher);
    /// Whether there is one, on the member that calls go to. Only then does a call show that its member is alive.
    [[nodiscard]] bool isWatching() const { return watch_ && watchedMember_ == member_; }

private:
    struct Watch;
    struct Waiting;

    [[nodiscard]] net::Request requestFor(std::string_view path, const json::object& body) const;
    [[nodiscard]] Expected<json::value> attempt(std::string_view path, const json::object& body);
    [[nodiscard]] Expected<json::value> exchange(net::Request request);
    [[nodiscard]] Expected<void> logIn();
    void takeLine(const std::shared_ptr<Watch>& watch, const std::string& line);
    void endWatch();

    EtcdConfig config_;
    std::size_t member_;
    bool reachable_ = false;
    int lateLogins_ = 0;
    /// Empty text if etcd wants none.
    std::optional<std::string> token_;
    std::shared_ptr<Watch> watch_;
    std::size_t watchedMember_ = 0;
    std::shared_ptr<Waiting> waiting_;
    net::EventLoop loop_{"yard-etcd-io"};
    net::HttpClient http_;
    Worker worker_{"yard-etcd"};
};

}  // namespace switchyard::etcd
