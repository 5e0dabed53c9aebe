#include <switchyard/cluster/etcd_client.h>

#include <switchyard/base/text.h>
#include <switchyard/base/timed_wait.h>
#include <switchyard/cluster/login.h>
#include <switchyard/policy/validate.h>
#include <switchyard/protocol/json_reading.h>

#include <format>
#include <random>

namespace switchyard::etcd {
namespace {

using std::chrono::steady_clock;

constexpr std::string_view passwordOwner = "cluster.etcd";

/// Null if it is not JSON.
json::value jsonIn(std::string_view text) try { return parseJson(text); } catch (const InvalidValue&) {
    return {};
}

Expected<json::value> answerIn(const net::Response& response) {
    json::value answer = jsonIn(response.body);
    // A streaming call, such as the renewal of a lease, wraps both its result and its error.
    const json::value& error = wire::member(answer, "error");
    if (response.status == 200 && wire::member(answer, "result").is_object()) {
        return wire::member(answer, "result");
    }
    if (response.status == 200 && wire::member(answer, "header").is_object()) {
        return answer;
    }
    const std::string message = wire::textAt(error.is_object() ? error : answer, "message");
    if (message.empty() && response.status == 404) {
        return std::unexpected{
            Failure{"it has no JSON API at /v3; an etcd with a config file needs enable-grpc-gateway: true"}};
    }
    if (response.body.contains("CommonName of client")) {
        return std::unexpected{Failure{
            "its JSON API takes no client certificate that has a CommonName; use one without, and a user", true}};
    }
    if (message.empty()) {
        return std::unexpected{
            Failure{std::format("it answered HTTP {}: {}", response.status, excerpt(response.body, 150)), false,
                    response.status >= 500}};
    }
    // A request that etcd cancelled, or gave up on, is a 408.
    const bool refused = response.status / 100 == 4 && response.status != 408;
    return std::unexpected{Failure{excerpt(message, 300), refused, !refused}};
}

bool asksForLogin(std::string_view message) {
    return std::ranges::any_of(std::array{"invalid auth token", "user name is empty", "revision of auth store is old"},
                               [message](const char* words) { return message.contains(words); });
}

std::shared_ptr<net::TlsContext> tlsFor(const EtcdConfig& config) {
    std::ignore = passwordOf(config.login, passwordOwner);
    return config.login.caFile.empty() && config.login.cert.empty() ? nullptr : tlsOf(config.login);
}

}  // namespace

struct Client::Waiting {
    std::mutex mutex;
    std::condition_variable changed;
    bool interrupted = false;
};

struct Client::Watch {
    Watcher watcher;
    // These two are the loop's.
    std::string unfinishedLine{};
    Task cancel{};
};

Client::Client(EtcdConfig config)
    : config_{std::move(config)},
      member_{std::random_device{}() % config_.endpoints.size()},
      waiting_{std::make_shared<Waiting>()},
      http_{loop_, tlsFor(config_)} {}

Client::~Client() {
    stop();
    loop_.stop();
}

void Client::stop() {
    {
        const std::scoped_lock lock{waiting_->mutex};
        waiting_->interrupted = true;
    }
    waiting_->changed.notify_all();
    worker_.stop();
}

bool Client::isStopped() const {
    const std::scoped_lock lock{waiting_->mutex};
    return waiting_->interrupted;
}

void Client::callLast(std::string_view path, const json::object& body) {
    net::Request request = requestFor(path, body);
    request.deadline = steady_clock::now() + std::chrono::milliseconds{300};
    std::ignore = http_.fetch(std::move(request));
}

net::Request Client::requestFor(std::string_view path, const json::object& body) const {
    const std::string& endpoint = config_.endpoints[member_];
    // Without this header, a member that has no leader leaves a watch silent and a read waiting.
    net::Request request{.method = "POST",
                         .url = std::format("{}{}v3/{}", endpoint, endpoint.ends_with('/') ? "" : "/", path),
                         .headers = {{"Content-Type", "application/json"}, {"Grpc-Metadata-hasleader", "true"}},
                         .body = toText(body),
                         .deadline = steady_clock::now() + config_.timeout,
                         .timeToConnect = config_.timeout,
                         .idempotent = true};
    if (token_ && !token_->empty()) {
        request.headers.push_back({"Authorization", *token_});
    }
    return request;
}

Expected<json::value> Client::exchange(net::Request request) {
    const auto reply = std::make_shared<std::optional<net::Reply>>();
    std::unique_lock lock{waiting_->mutex};
    if (!waiting_->interrupted) {
        http_.send(std::move(request), [reply, waiting = waiting_](net::Reply result) {
            const std::scoped_lock held{waiting->mutex};
            *reply = std::move(result);
            waiting->changed.notify_all();
        });
    }
    waiting_->changed.wait(lock, [&] { return waiting_->interrupted || reply->has_value(); });
    const net::Reply result =
        std::exchange(*reply, {}).value_or(std::unexpected{std::make_error_code(std::errc::operation_canceled)});
    lock.unlock();
    return result ? answerIn(*result) : std::unexpected{Failure{result.error().message(), false, true}};
}

Expected<void> Client::logIn() try {
    if (token_ || config_.login.user.empty()) {
        return {};
    }
    const TimePoint tooLate = steady_clock::now() + config_.timeout;
    const auto answer = exchange(requestFor(
        "auth/authenticate", {{"name", config_.login.user}, {"password", passwordOf(config_.login, passwordOwner)}}));
    lateLogins_ = !answer && steady_clock::now() >= tooLate ? lateLogins_ + 1 : 0;
    if (!answer && !answer.error().cause.ends_with("authentication is not enabled")) {
        return std::unexpected{Failure{answer.error().cause, answer.error().refused}};
    }
    token_ = answer ? wire::textAt(*answer, "token") : "";
    return {};
} catch (const ConfigError& error) {
    return std::unexpected{Failure{error.what(), true}};
}

Expected<json::value> Client::attempt(std::string_view path, const json::object& body) {
    const auto send = [&] { return logIn().and_then([&] { return exchange(requestFor(path, body)); }); };
    Expected<json::value> answer = send();
    if (!answer && token_ && asksForLogin(answer.error().cause)) {
        token_.reset();
        return send();
    }
    return answer;
}

Expected<json::value> Client::call(std::string_view path, const json::object& body, Duration patience) {
    const TimePoint giveUpAt = steady_clock::now() + patience;
    bool mayHaveActed = false;
    for (std::size_t attempts = 1;; ++attempts) {
        Expected<json::value> answer = attempt(path, body);
        if (!answer && isStopped()) {
            return answer;
        }
        reachable_ = answer || answer.error().refused;
        if (answer) {
            return answer;
        }
        Failure& failure = answer.error();
        failure.mayHaveActed = mayHaveActed = mayHaveActed || failure.mayHaveActed;
        failure.cause = std::format("{}: {}", config_.endpoints[member_], failure.cause);
        if (failure.refused) {
            return answer;
        }
        member_ = (member_ + 1) % config_.endpoints.size();
        const std::chrono::milliseconds pause{attempts % config_.endpoints.size() == 0 ? 200 : 0};
        std::unique_lock lock{waiting_->mutex};
        const bool askedEnough = patience == Duration{} || 2 * attempts > config_.endpoints.size();
        if ((askedEnough && steady_clock::now() + pause >= giveUpAt) ||
            awaitCondition(waiting_->changed, lock, std::chrono::steady_clock::now() + pause,
                           [this] { return waiting_->interrupted; })) {
            return answer;
        }
    }
}

void Client::endWatch() {
    if (const auto ended = std::exchange(watch_, nullptr)) {
        loop_.post([ended] {
            if (ended->cancel) {
                ended->cancel();
            }
        });
    }
}

void Client::watch(std::string_view key, Watcher watcher) {
    endWatch();
    watch_ = std::make_shared<Watch>(std::move(watcher));
    watchedMember_ = member_;
    net::Request request = requestFor("watch", {{"create_request", onKey(key)}});
    request.deadline = never;
    const auto hand = [this, watch = watch_](std::string line) {
        worker_.post([this, watch, line = std::move(line)] { takeLine(watch, line); });
    };
    const auto onPiece = [hand, watch = watch_](std::string_view piece, const net::Done& resume) {
        constexpr std::size_t longest = 64 << 20;
        std::string& line = watch->unfinishedLine;
        for (std::size_t end = 0; (end = piece.find('\n')) != std::string_view::npos; piece.remove_prefix(end + 1)) {
            hand(std::exchange(line, {}).append(piece.substr(0, end)));
        }
        resume(line.append(piece).size() > longest ? std::make_error_code(std::errc::message_size) : std::error_code{});
    };
    http_.stream(std::move(request),
                 {.onHead = [](const net::Head& /*anErrorIsALineToo*/) {},
                  .onPiece = onPiece,
                  .onDone = [hand](std::error_code /*error*/) { hand({}); },
                  .onStarted = [watch = watch_](Task cancel) { watch->cancel = std::move(cancel); }});
}

// A watch that etcd cancels, as for a compaction or a stale token, leaves its connection open.
void Client::takeLine(const std::shared_ptr<Watch>& watch, const std::string& line) {
    if (watch != watch_) {
        return;
    }
    const json::value message = jsonIn(line);
    const json::value& result = wire::member(message, "result");
    if (!result.is_object() || wire::flagAt(result, "canceled")) {
        endWatch();
        watch->watcher.onEnded();
    } else if (wire::flagAt(result, "created")) {
        watch->watcher.onBegun();
    }
    for (const json::value& event : wire::itemsOf(wire::member(result, "events"))) {
        watch->watcher.onValue(entryFrom(wire::member(event, "kv")).value);
    }
}

}  // namespace switchyard::etcd
