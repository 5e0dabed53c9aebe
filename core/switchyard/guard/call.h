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

    /// These three are empty unless the call came through a `Route`.
    [[nodiscard]] std::string_view group() const noexcept { return routed() ? loop_->destination()->group : ""; }
    [[nodiscard]] std::string_view pool() const noexcept { return routed() ? loop_->destination()->pool : ""; }
    [[nodiscard]] std::string_view endpoint() const noexcept {
        if (!routed()) {
            return {};
        }
        const detail::Destination& to = *loop_->destination();
        return to.endpoints[(to.firstEndpoint + static_cast<std::size_t>(attempt() - 1)) % to.endpoints.size()];
    }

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
    [[nodiscard]] bool routed() const noexcept { return loop_->destination() != nullptr; }

    const detail::AttemptLoop* loop_;
    Outcome verdict_ = Outcome::Ok;
    bool hasDetail_ = false;
    FaultDetail detail_;
};

}  // namespace switchyard
