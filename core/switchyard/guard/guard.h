#pragma once

#include <switchyard/guard/inline_driver.h>
#include <switchyard/guard/permit.h>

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
        return detail::callInline(*resource_, nullptr, options, work);
    }

    /// The same, but a rejection or failure is answered by `fallback(const Failure&)`, whose exceptions pass through.
    template <detail::GuardedWork Work, detail::FallbackFor Fallback>
    detail::ValueOf<Work> call(Work&& work, Fallback&& fallback, const CallOptions& options = {}) const {
        return detail::callInline(*resource_, nullptr, options, work, fallback);
    }

    /// For work that does not fit in a callable. Never waits, and never retries.
    Permit tryEnter(const CallOptions& options = {}) const;

    /// For code that just skips a feature. Counts nothing.
    [[nodiscard]] bool degraded() const noexcept;
    [[nodiscard]] const std::string& name() const noexcept;

private:
    std::shared_ptr<detail::Resource> resource_;
};

}  // namespace switchyard
