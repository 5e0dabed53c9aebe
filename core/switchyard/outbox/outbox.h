#pragma once

#include <switchyard/guard/guard.h>
#include <switchyard/guard/report.h>

#include <filesystem>

namespace switchyard {

struct Message {
    /// The same on every delivery, so that the receiver can drop a repeat.
    std::string id;
    std::string key;
    std::string payload;
};

/// What a sink made of a message.
struct Delivery {
    enum class Kind : std::uint8_t {
        Done,
        /// The receiver is down or busy. Uses no attempt.
        Unavailable,
        /// It may be the message or the receiver. Uses an attempt only if others have been getting through since this
        /// one was last tried. An exception means this too, unless it is a refused connection or a DNS error.
        Failed,
        /// The receiver is up, and will not take this message. Uses an attempt, and is no evidence for the breaker.
        Refused,
    };

    Kind kind = Kind::Done;
    /// Shown with a dead letter.
    std::string reason{};
    /// For the breaker's hard faults, and for Retry-After.
    FaultDetail detail{};

    [[nodiscard]] static Delivery done() { return {}; }
    [[nodiscard]] static Delivery unavailable(std::string why = {}) { return {Kind::Unavailable, std::move(why)}; }
    [[nodiscard]] static Delivery failed(std::string why = {}) { return {Kind::Failed, std::move(why)}; }
    [[nodiscard]] static Delivery refused(std::string why = {}) { return {Kind::Refused, std::move(why)}; }
    /// 2xx is done; 408, 429 and 502 to 504 are unavailable; 400, 409, 410, 413, 415 and 422 are refused.
    [[nodiscard]] static Delivery ofHttpStatus(int status, Duration retryAfter = {});
};

/// Any `Delivery(const Message&, Call&)`; it may leave out the `Call&`. It runs on the outbox's threads, for several
/// keys at once. One that hangs may outlive its outbox.
class Sink {
public:
    template <class Function>
        requires(!std::same_as<Function, Sink>) &&
                (std::invocable<Function&, const Message&, Call&> || std::invocable<Function&, const Message&>)
    Sink(Function function)  // NOLINT(google-explicit-constructor): callers pass a lambda
        : deliver_{[held = std::make_shared<Function>(std::move(function))](const Message& message,
                                                                            [[maybe_unused]] Call& call) -> Delivery {
              if constexpr (std::invocable<Function&, const Message&, Call&>) {
                  return (*held)(message, call);
              } else {
                  return (*held)(message);
              }
          }} {}

    Delivery operator()(const Message& message, Call& call) const { return deliver_(message, call); }

private:
    std::function<Delivery(const Message&, Call&)> deliver_;
};

struct OutboxError {
    enum class Kind : std::uint8_t { Full, TooLarge, Damaged, NotStored, Closed, NoSuchLetter, Refused };

    Kind kind = Kind::NotStored;
    std::string message;
    /// From `WriteBehind` only: the id of a direct write that failed, but may have been applied. Otherwise empty.
    std::string triedAs{};
};

template <class Value>
using OutboxResult = std::expected<Value, OutboxError>;

namespace detail {
class Dispatcher;
}

/// Makes a call asynchronous. A message is committed to an SQLite file, and later delivered through a guard: at least
/// once, and in order for each key. It follows the `outbox` of the guard's policy. Thread-safe.
class Outbox {
public:
    static constexpr std::size_t maxKeyBytes = 1024;
    static constexpr std::size_t maxPayloadBytes = std::size_t{16} << 20;

    /// Starts to deliver what the file holds. Throws `ConfigError` if the file cannot be made, is in use, or is not
    /// one that this release can read, or if the guard has an outbox already. A damaged file is left as it is, and
    /// the outbox refuses every message.
    Outbox(const std::filesystem::path& file, const Guard& guard, Sink sink);
    Outbox(Outbox&&) noexcept = default;
    Outbox& operator=(Outbox&& other) noexcept;
    /// Closes, giving running deliveries five seconds.
    ~Outbox();

    /// Returns the message's id once it is on disk. Messages that arrive together share a commit.
    [[nodiscard]] OutboxResult<std::string> put(std::string key, std::string payload) const;
    /// `put` that returns at once. The message is not accepted until the future says so.
    [[nodiscard]] std::future<OutboxResult<std::string>> putAsync(std::string key, std::string payload) const;

    /// Gives a dead letter its attempts again.
    [[nodiscard]] OutboxResult<void> replay(std::string_view id) const;
    /// Deletes a dead letter, or a key's first message that waits for another try. That frees the key.
    [[nodiscard]] OutboxResult<void> discard(std::string_view id) const;

    [[nodiscard]] OutboxStatus status() const;

    /// Refuses further messages, and waits until the deadline for running deliveries. The rest stay in the file.
    void close(TimePoint deadline);

private:
    friend class WriteBehind;
    std::shared_ptr<detail::Dispatcher> dispatcher_;
};

}  // namespace switchyard
