#pragma once

#include <switchyard/guard/inline_driver.h>
#include <switchyard/guard/permit.h>
#include <switchyard/guard/probe.h>
#include <switchyard/guard/submission.h>

#include <memory>

namespace switchyard {

/// A handle to one protected resource. Cheap to copy, thread-safe, and still usable after its service is gone.
class Guard {
public:
    explicit Guard(std::shared_ptr<detail::Resource> resource) noexcept : resource_{std::move(resource)} {}

    /// Runs `work(Call&)` on this thread if it is admitted, and returns its value or a `Failure`.
    /// An exception, or a value that `ResultTraits` calls a fault, is a failure. A late value is still returned.
    template <detail::GuardedWork Work>
    [[nodiscard]] Result<detail::ValueOf<Work>> call(Work&& work, const CallOptions& options = {}) const {
        return detail::callInline(*resource_, nullptr, options, work, detail::noFallback);
    }

    // NOLINTBEGIN(modernize-use-nodiscard): with a fallback or a thread, the answer may not matter

    /// The same, but a rejection or failure is answered by `fallback(const Failure&)`, whose exceptions pass through.
    template <detail::GuardedWork Work, detail::FallbackFor Fallback>
    detail::ValueOf<Work> call(Work&& work, Fallback&& fallback, const CallOptions& options = {}) const {
        return detail::callInline(*resource_, nullptr, options, work, fallback);
    }

    /// Runs the work on a thread of the resource's bulkhead, and returns at once. The work is moved or copied, and
    /// must own what it uses: it may run on after its caller has been released at the deadline.
    template <detail::GuardedWork Work>
    Future<Result<detail::ValueOf<Work>>> submit(Work work, const CallOptions& options = {}) const {
        return detail::submitWork(resource_, options, std::move(work), detail::NoFallback{});
    }

    template <detail::GuardedWork Work, detail::FallbackFor Fallback>
    Future<detail::ValueOf<Work>> submit(Work work, Fallback fallback, const CallOptions& options = {}) const {
        return detail::submitWork(resource_, options, std::move(work), std::move(fallback));
    }

    // NOLINTEND(modernize-use-nodiscard)

    /// For work that does not fit in a callable. Never waits, and never retries.
    Permit tryEnter(const CallOptions& options = {}) const;

    /// For code that just skips a feature: whether it is degraded by hand or, if it is degradable, has stepped aside,
    /// has an open breaker or is blocked after an overrun. Counts nothing.
    [[nodiscard]] bool degraded() const noexcept;
    /// For `recover: probe`: `probe(const ProbeCall&)` returns whether the dependency is well. It runs on a thread of
    /// ours, also while the service shuts down, so it must own what it uses.
    template <class Function>
    void setProbe(Function probe) const {
        useProbe([held = std::make_shared<Function>(std::move(probe))](const ProbeCall& call) -> bool {
            return detail::invokeWithOptional(*held, call);
        });
    }

    [[nodiscard]] const std::string& name() const noexcept;

    /// For the rest of the library.
    [[nodiscard]] detail::Resource& resource() const noexcept { return *resource_; }

private:
    void useProbe(ProbeFunction probe) const;

    std::shared_ptr<detail::Resource> resource_;
};

}  // namespace switchyard
