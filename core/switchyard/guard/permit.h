#pragma once

#include <switchyard/base/result.h>
#include <switchyard/guard/admission.h>

#include <utility>

namespace switchyard {

/// Leave to make one attempt, or the reason why not. It may move to another thread and outlive its guard and service.
/// The first of `succeed`, `fail` and `ignore` ends the attempt. Dropped, it is ignored, or failed while unwinding.
class [[nodiscard]] Permit {
public:
    explicit Permit(detail::Ticket& ticket) noexcept : ticket_{&ticket}, unwinding_{std::uncaught_exceptions()} {}
    Permit(Outcome refusal, Duration retryAfter) noexcept : refusal_{refusal}, retryAfter_{retryAfter} {}

    Permit(Permit&& other) noexcept { *this = std::move(other); }
    Permit& operator=(Permit&& other) noexcept {
        detail::Ticket* const taken = std::exchange(other.ticket_, nullptr);
        ignore();
        ticket_ = taken;
        refusal_ = other.refusal_;
        retryAfter_ = other.retryAfter_;
        unwinding_ = std::uncaught_exceptions();
        return *this;
    }
    ~Permit() {
        if (*this) {
            end(std::uncaught_exceptions() > unwinding_ ? Outcome::Failed : Outcome::Ignored);
        }
    }

    /// Whether the attempt was admitted and has not ended.
    explicit operator bool() const noexcept { return ticket_ != nullptr; }
    /// Why it was refused.
    [[nodiscard]] Failure failure() const noexcept { return {refusal_, retryAfter_}; }
    /// `never` if there is none. Past it the attempt counts as timed out, but keeps its place in the bulkhead.
    [[nodiscard]] TimePoint deadline() const noexcept { return *this ? detail::deadlineOf(*ticket_) : never; }

    void succeed() noexcept { end(Outcome::Ok); }
    void fail() noexcept { end(Outcome::Failed); }
    void fail(const FaultDetail& detail) noexcept { end(Outcome::Failed, &detail); }
    /// For an ending that says nothing about the dependency, such as a caller's mistake.
    void ignore() noexcept { end(Outcome::Ignored); }

private:
    void end(Outcome outcome, const FaultDetail* detail = nullptr) noexcept {
        if (*this) {
            detail::finish(*std::exchange(ticket_, nullptr), outcome, detail);
        }
    }

    detail::Ticket* ticket_ = nullptr;
    int unwinding_ = 0;
    Outcome refusal_ = Outcome::Ignored;
    Duration retryAfter_{};
};

}  // namespace switchyard
