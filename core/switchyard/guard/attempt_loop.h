#pragma once

#include <switchyard/base/clock.h>
#include <switchyard/base/result.h>
#include <switchyard/guard/admission.h>

#include <atomic>
#include <optional>
#include <span>
#include <utility>

namespace switchyard {
class ThreadPool;
}

namespace switchyard::detail {

/// The pool that a routed call goes to.
struct Destination {
    std::string_view group;
    std::string_view pool;
    std::span<const std::string> endpoints;
    /// Each further attempt takes the next one.
    std::size_t firstEndpoint = 0;
    Gate* gate = nullptr;
    const Destination* backup = nullptr;
    /// Counts the call, if this is the pool that admits or finally refuses it.
    std::atomic<std::uint64_t>* requests = nullptr;
};

/// One call's attempts: admission, waiting, failover, retries and the deadline. It never blocks and runs no user
/// code, so that every way of calling is a thin driver of it. Not thread-safe; what it is given must outlive it.
class AttemptLoop {
public:
    enum class Step : std::uint8_t { Run, Sleep, GiveUp };

    /// For a driver that blocks.
    AttemptLoop(Resource& resource, const CallOptions& options, bool hasFallback,
                const Destination* destination = nullptr) noexcept
        : resource_{&resource},
          destination_{destination},
          admission_{options, Patience::Inline},
          hasFallback_{hasFallback} {}
    /// For one that is woken.
    AttemptLoop(Resource& resource, const CallOptions& options, bool hasFallback, Sleeper& sleeper,
                Patience patience) noexcept
        : resource_{&resource}, admission_{options, patience, &sleeper}, hasFallback_{hasFallback} {}
    AttemptLoop(const AttemptLoop&) = delete;
    AttemptLoop& operator=(const AttemptLoop&) = delete;
    /// Cancels a wait, and ends a running attempt as ignored.
    ~AttemptLoop() {
        if (stage_ != Stage::Over) [[unlikely]] {
            abandon();
        }
    }

    /// After `Run`, call `complete` or `fail`. After `Sleep`, call again when woken; too early is harmless.
    [[nodiscard]] Step next();

    /// `next` for a driver that blocks. Returns whether to run.
    [[nodiscard]] bool nextBlocking() {
        Step step = next();
        for (; step == Step::Sleep; step = next()) {
            sleep();
        }
        return step == Step::Run;
    }

    /// The attempt's value goes to the caller, even if it is late.
    void complete(Outcome outcome) noexcept {
        stage_ = Stage::Over;
        finish(*ticket_, outcome);
    }
    void fail(Failure failure, const FaultDetail& detail);

    /// After `GiveUp`. If a retry was refused, this is still the failure of the attempt that ran.
    [[nodiscard]] Failure takeFailure();
    /// For a caller that stops waiting for a running attempt. Any thread may call it.
    [[nodiscard]] Failure timeOutCaller() const;

    // While an attempt runs.
    [[nodiscard]] const Ticket& ticket() const noexcept { return *ticket_; }
    [[nodiscard]] TimePoint deadline() const noexcept { return deadlineOf(*ticket_); }
    [[nodiscard]] ThreadPool& threads() const;

    [[nodiscard]] TimePoint now() const noexcept;
    [[nodiscard]] int attempt() const noexcept { return attempts_; }
    [[nodiscard]] const Destination* destination() const noexcept { return destination_; }

private:
    enum class Stage : std::uint8_t { Fresh, Waiting, Running, Failed, BackingOff, Over };

    Step resume();
    Step begin(Ticket* ticket) noexcept;
    Step afterSetback(Setback& setback);
    Step decideRetry();
    Step sleepUntil(TimePoint when, Stage stage);
    void disarm();
    [[nodiscard]] Gate& gate() const noexcept;
    void countFlow() const noexcept;
    void sleep() const;
    void abandon() noexcept;

    Resource* resource_;
    const Destination* destination_ = nullptr;
    Admission admission_;
    Ticket* ticket_ = nullptr;
    TimerId alarm_;
    int attempts_ = 0;
    bool hasFallback_;
    Stage stage_ = Stage::Fresh;
    std::optional<Failure> failure_;
};

}  // namespace switchyard::detail
