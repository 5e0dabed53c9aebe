#pragma once

#include <switchyard/gateway/lane.h>
#include <switchyard/gateway/visit.h>
#include <switchyard/guard/call.h>
#include <switchyard/route/trip.h>

namespace switchyard::gateway {

/// One request's attempt loop, with what that must be given. Dropping it cancels a wait, and ends an attempt as
/// ignored. The visit, the path and the sleeper must outlive it.
class Attempts {
public:
    using Step = detail::AttemptLoop::Step;

    struct Request {
        const Visit& visit;
        const GatewayConfig& gateway;
        TimePoint arrival;
        /// For use within the constructor.
        std::vector<Attribute>& scratch;
    };

    Attempts(const Request& request, const Path& path, detail::Sleeper& sleeper);
    Attempts(const Attempts&) = delete;
    Attempts& operator=(const Attempts&) = delete;
    ~Attempts() { resumeClock(); }

    [[nodiscard]] Step next();
    /// After `GiveUp`. It counts the fallback, if that applies.
    [[nodiscard]] net::Response answer();

    [[nodiscard]] bool isRunning() const noexcept { return isRunning_; }
    [[nodiscard]] bool isIdempotent() const noexcept { return options_->idempotent; }
    [[nodiscard]] Call call() const noexcept { return Call{loop_}; }
    [[nodiscard]] bool isProbe() const noexcept { return isRunning_ && loop_.isProbe(); }
    /// Of the last attempt or refusal.
    [[nodiscard]] Outcome outcome() const noexcept;

    // These do nothing unless an attempt is running.
    /// While a body streams, the attempt keeps its place, but the time is not the upstream's.
    void stopClock() noexcept;
    void resumeClock() noexcept;
    void forgoProbe() noexcept;
    void complete(Outcome outcome) noexcept;
    void fail(Outcome outcome, const FaultDetail& detail);

private:
    CallOptions* prepare(const Request& request);

    const Path* path_;
    bool hasFallback_;
    std::string limitKey_;
    CallOptions unrouted_;
    std::optional<detail::Trip> trip_;
    CallOptions* options_;
    detail::AttemptLoop loop_;
    std::optional<detail::AttemptLoop::Pause> pause_;
    std::optional<Outcome> completed_;
    bool isRunning_ = false;
};

}  // namespace switchyard::gateway
