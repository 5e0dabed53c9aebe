#pragma once

#include <switchyard/base/clock.h>
#include <switchyard/base/result.h>
#include <switchyard/guard/admission.h>
#include <switchyard/guard/itinerary.h>

#include <optional>

#include <utility>

namespace switchyard {
class ThreadPool;
}

namespace switchyard::detail {

/// One call's attempts: admission, waiting, failover, retries and the deadline. It never blocks and runs no user
/// code, so that every way of calling is a thin driver of it. Not thread-safe; what it is given must outlive it.
class AttemptLoop {
public:
    enum class Step : std::uint8_t { Run, Sleep, GiveUp };

    struct Pause {
        TimePoint since;
        TimePoint deadline;
    };

    /// For a driver that blocks or, with no patience, never waits.
    AttemptLoop(Resource& resource, const CallOptions& options, bool hasFallback, Itinerary* itinerary = nullptr,
                Patience patience = Patience::Inline) noexcept
        : resource_{&resource}, itinerary_{itinerary}, admission_{options, patience}, hasFallback_{hasFallback} {}
    /// For one that is woken.
    AttemptLoop(Resource& resource, const CallOptions& options, bool hasFallback, Sleeper& sleeper, Patience patience,
                Itinerary* itinerary = nullptr) noexcept
        : resource_{&resource},
          itinerary_{itinerary},
          admission_{options, patience, &sleeper},
          hasFallback_{hasFallback} {}
    AttemptLoop(const AttemptLoop&) = delete;
    AttemptLoop& operator=(const AttemptLoop&) = delete;
    /// Cancels a wait, and ends a running attempt as ignored.
    ~AttemptLoop() {
        if (stage_ != Stage::Over) [[unlikely]] {
            abandon();
        }
    }

    /// Before the first step: the call's own deadline is another party's choice, so missing it is no evidence.
    void excuseOwnDeadline() noexcept { admission_.fairUntil = TimePoint::min(); }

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
        if (itinerary_ == nullptr) {
            finish(*ticket_, outcome);
        } else {
            finishRouted({outcome});
        }
    }
    void fail(Failure failure, const FaultDetail& detail);

    /// After `GiveUp`. If a retry was refused, this is still the failure of the attempt that ran.
    [[nodiscard]] Failure takeFailure();
    [[nodiscard]] const std::optional<Failure>& failure() const noexcept { return failure_; }
    /// For a caller that stops waiting for a running attempt. Any thread may call it.
    [[nodiscard]] Failure timeOutCaller() const;

    // While an attempt runs.
    [[nodiscard]] const Ticket& ticket() const noexcept { return *ticket_; }
    [[nodiscard]] TimePoint deadline() const noexcept { return deadlineOf(*ticket_); }
    [[nodiscard]] ThreadPool& threads() const;
    [[nodiscard]] bool isProbe() const noexcept;
    /// Lets another attempt be the breaker's probe. This one goes on, and is no evidence.
    void forgoProbe() noexcept { detail::forgoProbe(*ticket_); }
    /// Until `unpause`, which must come before its end, time counts neither as its latency nor against its deadline.
    [[nodiscard]] Pause pause() noexcept;
    void unpause(const Pause& pause) noexcept;

    [[nodiscard]] TimePoint now() const noexcept;
    [[nodiscard]] int attempt() const noexcept { return attempts_; }
    [[nodiscard]] Itinerary::Place place() const noexcept {
        return itinerary_ != nullptr ? itinerary_->place : Itinerary::Place{};
    }

private:
    enum class Stage : std::uint8_t { Fresh, Waiting, Running, Failed, BackingOff, Over };

    Step resume();
    Step begin(Ticket* ticket) noexcept;
    Step afterSetback(Setback& setback);
    Step admitAgain();
    Step decideRetry();
    [[nodiscard]] bool mayFailOver();
    Outcome finishRouted(Itinerary::Ending ending) noexcept;
    Step sleepUntil(TimePoint when, Stage stage);
    void disarm();
    [[nodiscard]] Gate& gate() const noexcept;

    void sleep() const;
    void abandon() noexcept;

    Resource* resource_;
    Itinerary* itinerary_ = nullptr;
    Admission admission_;
    Ticket* ticket_ = nullptr;
    TimerId alarm_;
    int attempts_ = 0;
    bool hasFallback_;
    Stage stage_ = Stage::Fresh;
    /// Of the last failure.
    Progress progress_ = Progress::Unknown;
    bool wasCutOff_ = false;
    std::optional<Failure> failure_;
};

}  // namespace switchyard::detail
