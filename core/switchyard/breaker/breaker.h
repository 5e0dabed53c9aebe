#pragma once

#include <switchyard/base/clock.h>
#include <switchyard/base/per_cpu.h>
#include <switchyard/breaker/failure_window.h>

#include <atomic>
#include <functional>
#include <mutex>
#include <random>
#include <set>

namespace switchyard {

struct BreakerStatus {
    BreakerState state = BreakerState::Closed;
    /// Held in this state by an operator.
    bool forced = false;
    /// Why it last changed state, in figures. Empty if it never has.
    std::string cause{};
    /// Why it left the closed state, while it is not closed.
    std::string tripCause{};
    /// Since it left the closed state or, when closed, since it returned.
    Duration age{};
    /// While open, unless only an operator can close it.
    std::optional<Duration> untilProbe{};
    /// How often in a row it has opened again, each time for longer.
    int repeats = 0;
    Recovery recovery = Recovery::Trial;
    /// What its window holds, while closed.
    Evidence window{};
};

/// A circuit breaker: closed, open, then half-open until `probes` probes in a row succeed. Thread-safe.
class Breaker {
public:
    /// Ties a call to the state that admitted it, so that a straggler from before a trip is never taken for a probe.
    class Pass {
    public:
        Pass() = default;
        explicit operator bool() const noexcept { return stamp_ != 0; }
        [[nodiscard]] bool isProbe() const noexcept { return probeStart_ != TimePoint::min(); }

    private:
        friend Breaker;
        explicit Pass(std::uint64_t stamp, TimePoint probeStart = TimePoint::min())
            : stamp_{stamp}, probeStart_{probeStart} {}
        std::uint64_t stamp_ = 0;
        TimePoint probeStart_ = TimePoint::min();
    };

    /// Runs under the breaker's lock, so transitions arrive in order. It must not call the breaker.
    using OnTransition = std::function<void(BreakerState state, const std::string& cause)>;

    /// Without a policy it opens only when forced. Throws `ConfigError` for values out of range.
    explicit Breaker(const std::optional<BreakerPolicy>& policy = BreakerPolicy{}, OnTransition onTransition = {},
                     std::uint32_t seed = std::random_device{}());

    /// A pass that is true must be given to `record` once.
    [[nodiscard]] Pass tryAcquire(TimePoint now) {
        const std::uint64_t stamp = stamp_.load(std::memory_order_acquire);
        if (stateOf(stamp) == BreakerState::Closed) [[likely]] {
            return Pass{stamp};
        }
        return now < refuseUntil_.load(std::memory_order_relaxed) ? Pass{} : takeProbe(now, false);
    }

    /// With `Recovery::Probe`: leave for the owner's own probe, one at a time, once the open period is over.
    [[nodiscard]] Pass tryProbe(TimePoint now) { return takeProbe(now, true); }

    /// What a failure or the slow-call trigger needs besides the outcome.
    struct Ending {
        Outcome outcome = Outcome::Ok;
        Duration took{};
        FaultDetail detail{};
    };

    void record(Pass pass, const Ending& ending, TimePoint now) {
        if (ending.outcome == Outcome::Ok && !isSlow(ending.took)) {
            record(pass, Outcome::Ok, now);
        } else {
            judge(pass, ending, now);
        }
    }

    [[nodiscard]] bool isSlow(Duration took) const noexcept {
        return took >= slowFrom_.load(std::memory_order_relaxed);
    }

    /// `Ok`, `Failed` and `TimedOut` are evidence. Any other outcome only gives a probe's slot back.
    void record(Pass pass, Outcome outcome, TimePoint now) {
        if (isQuiet(pass, outcome, now)) [[likely]] {
            quietSuccesses_.at(currentCpu()).count.fetch_add(1, std::memory_order_relaxed);
        } else {
            judge(pass, {outcome}, now);
        }
    }

    /// Counts a success that is not slow with no atomic addition, where all are counted under a lock of their
    /// processor's own. If it returns false, the success may matter, and must be given to `judge`.
    [[nodiscard]] bool tryCountAsOwnerOf(std::size_t cpu, Pass pass, TimePoint now) noexcept {
        if (!isQuiet(pass, Outcome::Ok, now)) [[unlikely]] {
            return false;
        }
        std::atomic<std::uint64_t>& count = quietSuccesses_.at(cpu).count;
        count.store(count.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
        return true;
    }

    /// `record` under the breaker's lock.
    void judge(Pass pass, const Ending& ending, TimePoint now);

    /// Whether it would refuse a call, whatever probes are out. It reads the time only while not closed.
    [[nodiscard]] bool isOpen(const Clock& clock) const noexcept {
        return state() != BreakerState::Closed && clock.now() < refuseUntil_.load(std::memory_order_relaxed);
    }

    /// Until the next probe. Zero when that is not known.
    [[nodiscard]] Duration retryAfter(TimePoint now) const noexcept;
    /// Makes the transitions that time alone brings. `tryAcquire` does too, so no timer is needed.
    BreakerState advance(TimePoint now);
    [[nodiscard]] BreakerStatus status(TimePoint now);

    /// Closes it, and forgets its evidence and repeats. Does nothing while it is forced.
    void reset(TimePoint now, const std::string& cause = "reset by an operator");

    /// Tells its listener again of the state, unless that is closed.
    void restate();

    /// Keeps the state and the evidence. `forced` holds it open or closed; lifting that leaves it closed.
    void configure(const std::optional<BreakerPolicy>& policy, std::optional<BreakerState> forced, TimePoint now);

private:
    struct alignas(cacheLine) Cell {
        std::atomic<std::uint64_t> count{0};
    };

    static constexpr std::uint64_t stampStep = 4;
    static BreakerState stateOf(std::uint64_t stamp) noexcept { return static_cast<BreakerState>(stamp % stampStep); }
    [[nodiscard]] BreakerState state() const noexcept { return stateOf(stamp_.load(std::memory_order_acquire)); }

    [[nodiscard]] bool isQuiet(Pass pass, Outcome outcome, TimePoint now) const noexcept {
        return outcome == Outcome::Ok && now < quietUntil_.load(std::memory_order_acquire) &&
               pass.stamp_ == stamp_.load(std::memory_order_relaxed);
    }

    Pass takeProbe(TimePoint now, bool inBackground);
    void judgeProbe(Pass pass, const Ending& ending, const BreakerPolicy& policy, TimePoint now);
    [[nodiscard]] Duration openPeriod(const BreakerPolicy& policy) const noexcept;
    void trip(std::string cause, TimePoint now);
    void gatherQuietSuccesses() noexcept;
    void followTimers(TimePoint now);
    void enter(BreakerState state, std::string cause, TimePoint now);
    void publish() noexcept;

    // What calls read without the lock. The stamp is a count of transitions, with the state in its low bits.
    std::atomic<std::uint64_t> stamp_{stampStep};
    std::atomic<TimePoint> refuseUntil_{TimePoint::min()};
    /// Until then a success can change no decision, and is only counted.
    std::atomic<TimePoint> quietUntil_{TimePoint::min()};
    std::atomic<Duration> slowFrom_{Duration::max()};
    PerCpu<Cell> quietSuccesses_;

    alignas(cacheLine) std::mutex mutex_;
    std::optional<BreakerPolicy> policy_;
    bool forced_ = false;
    FailureWindow window_;
    std::uint64_t quietGathered_ = 0;
    TimePoint enteredAt_;
    TimePoint episodeStart_;
    std::string cause_;
    std::string tripCause_;
    /// When each began.
    std::multiset<TimePoint> probesOut_;
    int probesPassed_ = 0;
    int repeats_ = 0;
    /// From 0 to 1: how much of the jitter shortens this open period.
    double luck_ = 0;
    /// A trip before this is a repeat.
    TimePoint shakyUntil_ = TimePoint::min();
    std::minstd_rand random_;

    OnTransition onTransition_;
};

}  // namespace switchyard
