#include <switchyard/guard/guard.h>

#include <switchyard/guard/resource.h>

namespace switchyard {

Permit Guard::tryEnter(const CallOptions& options) const {
    resource_->noteFallbackUse(FallbackUse::Never);
    detail::Setback setback;
    if (detail::Ticket* ticket = resource_->mainGate().admit(
            {.cost = std::max<std::int64_t>(options.cost, 0), .deadline = options.deadline}, setback)) [[likely]] {
        return Permit{*ticket};
    }
    const auto& rejection = std::get<detail::Rejection>(setback);
    return Permit{rejection.outcome, rejection.retryAfter};
}

bool Guard::degraded() const noexcept { return resource_->degraded(); }

const std::string& Guard::name() const noexcept { return resource_->name(); }

}  // namespace switchyard
