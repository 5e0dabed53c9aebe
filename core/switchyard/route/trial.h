#pragma once

#include <switchyard/base/spin_lock.h>
#include <switchyard/route/route_report.h>

#include <mutex>

namespace switchyard::detail {

/// One group's comparison of the candidate pool with the stable one. Thread-safe: calls only add to a period, and the
/// arithmetic is left to whoever looks.
class Trial {
public:
    /// The revision is of the override whose weights are on trial, or empty.
    Trial(std::string revision, const VerdictPolicy& policy) : revision_{std::move(revision)}, comparison_{policy} {}

    void record(bool onCandidate, Outcome outcome, Duration took) noexcept {
        const std::scoped_lock lock{periodLock_};
        period_.record(onCandidate, outcome, took);
    }
    void spoil() noexcept {
        const std::scoped_lock lock{periodLock_};
        period_.spoilt = true;
    }

    /// Ends the period, unless one ended in this second. Returns whether that made the verdict "worse".
    bool look(std::int64_t second, double share) {
        const std::scoped_lock lock{mutex_};
        if (std::exchange(lookedAt_, second) == second) {
            return false;
        }
        std::unique_lock taking{periodLock_};
        const Period period = std::exchange(period_, {});
        taking.unlock();
        const Verdict before = comparison_.verdict();
        comparison_.setShare(share);
        comparison_.add(period);
        return before != Verdict::Worse && comparison_.verdict() == Verdict::Worse;
    }

    [[nodiscard]] const std::string& revision() const noexcept { return revision_; }
    [[nodiscard]] VerdictReport report(std::string route, std::string group) const {
        const std::scoped_lock lock{mutex_};
        return {std::move(route),
                std::move(group),
                comparison_.verdict(),
                comparison_.reason(),
                comparison_.candidate().counts.attempts(),
                comparison_.stable().counts.attempts(),
                revision_};
    }

private:
    const std::string revision_;
    SpinLock periodLock_;
    Period period_;
    mutable std::mutex mutex_;
    std::int64_t lookedAt_ = 0;
    Comparison comparison_;
};

}  // namespace switchyard::detail
