#pragma once

#include <switchyard/guard/attempt_loop.h>

namespace switchyard {

/// What guarded work knows about the attempt it is in. Valid only while that work runs.
class Call {
public:
    explicit Call(const detail::AttemptLoop& loop) noexcept : loop_{&loop} {}

    /// `never` if there is none. Work is not interrupted at the deadline, so pass it on to whatever can block.
    [[nodiscard]] TimePoint deadline() const noexcept { return loop_->deadline(); }
    /// Zero once the deadline has passed.
    [[nodiscard]] Duration remaining() const noexcept { return std::max(deadline() - loop_->now(), Duration::zero()); }
    /// Counts from 1.
    [[nodiscard]] int attempt() const noexcept { return loop_->attempt(); }

    // These are empty unless the call came through a `Route`.
    [[nodiscard]] std::string_view group() const noexcept { return loop_->place().group; }
    [[nodiscard]] std::string_view pool() const noexcept { return loop_->place().pool; }
    [[nodiscard]] std::string_view endpoint() const noexcept { return loop_->place().endpoint; }
    /// The IP address to connect to, if the pool resolves names.
    [[nodiscard]] std::string_view address() const noexcept { return loop_->place().address; }
    /// The pool that the next service should keep the request in.
    [[nodiscard]] std::string_view onwardPool() const noexcept { return loop_->place().onwardPool; }

    /// The attempt has failed, whatever the work returns.
    void fail() noexcept { verdict_ = Outcome::Failed; }
    void fail(const FaultDetail& detail) noexcept {
        fail();
        hasDetail_ = true;
        detail_ = detail;
    }
    /// Whatever the work returns or throws says nothing about the dependency, as with a caller's mistake.
    void ignore() noexcept { verdict_ = Outcome::Ignored; }
    /// What `fail` or `ignore` said, or else `otherwise`.
    [[nodiscard]] Outcome verdictOr(Outcome otherwise) const noexcept {
        return verdict_ == Outcome::Ok ? otherwise : verdict_;
    }

    [[nodiscard]] FaultDetail detailOr(const FaultDetail& otherwise) const noexcept {
        return hasDetail_ ? detail_ : otherwise;
    }

private:
    const detail::AttemptLoop* loop_;
    Outcome verdict_ = Outcome::Ok;
    bool hasDetail_ = false;
    FaultDetail detail_;
};

}  // namespace switchyard
