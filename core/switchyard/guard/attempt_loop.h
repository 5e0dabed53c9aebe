#pragma once

#include <switchyard/base/result.h>
#include <switchyard/guard/admission.h>
#include <switchyard/guard/call_options.h>

#include <atomic>
#include <optional>
#include <span>
#include <utility>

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

    AttemptLoop(Resource& resource, const CallOptions& options, bool hasFallback,
                const Destination* destination = nullptr) noexcept
        : resource_{&resource}, options_{&options}, destination_{destination}, hasFallback_{hasFallback} {}
    AttemptLoop(const AttemptLoop&) = delete;
    AttemptLoop& operator=(const AttemptLoop&) = delete;
    /// Cancels a wait, and ends a running attempt as ignored.
    ~AttemptLoop() {
        if (ticket_ != nullptr || reserved_) [[unlikely]] {
            abandon();
        }
    }

    /// After `Run`, call `complete` or `fail`. After `Sleep`, call again at `wakeAt`.
    [[nodiscard]] Step next();
    [[nodiscard]] TimePoint wakeAt() const noexcept { return wakeAt_; }
    /// `next` for a driver that may block. Returns whether to run.
    [[nodiscard]] bool nextBlocking() {
        Step step = next();
        for (; step == Step::Sleep; step = next()) {
            sleep();
        }
        return step == Step::Run;
    }

    /// The attempt's value goes to the caller, even if it is late.
    void complete(Outcome outcome) noexcept { finish(*std::exchange(ticket_, nullptr), outcome); }
    void fail(Failure failure);
    /// After `GiveUp`. If a retry was refused, this is still the failure of the attempt that ran.
    [[nodiscard]] Failure takeFailure();

    [[nodiscard]] TimePoint deadline() const noexcept { return deadlineOf(*ticket_); }
    [[nodiscard]] TimePoint now() const noexcept;
    [[nodiscard]] int attempt() const noexcept { return attempts_; }
    [[nodiscard]] const Destination* destination() const noexcept { return destination_; }

private:
    Step decideRetry();
    Step afterSetback(Setback& setback, AdmissionRequest& request);
    [[nodiscard]] Gate& gate() const noexcept;
    void countFlow() const noexcept;
    void sleep() const;
    void abandon() noexcept;

    Resource* resource_;
    const CallOptions* options_;
    const Destination* destination_;
    Ticket* ticket_ = nullptr;
    TimePoint wakeAt_;
    int attempts_ = 0;
    bool hasFallback_;
    bool reserved_ = false;
    bool mustDecideRetry_ = false;
    std::optional<Failure> failure_;
};

}  // namespace switchyard::detail
