#include <switchyard/guard/guard.h>

#include <switchyard/guard/resource.h>

namespace switchyard {

Permit Guard::tryEnter(const CallOptions& options) const {
    resource_->noteFallbackUse(FallbackUse::Never);
    detail::Setback setback;
    detail::Admission admission{options, detail::Patience::None};
    if (detail::Ticket* ticket = resource_->mainGate().admit(admission, setback)) [[likely]] {
        return Permit{*ticket};
    }
    const auto& rejection = std::get<detail::Rejection>(setback);
    return Permit{rejection.outcome, rejection.retryAfter};
}

bool Guard::degraded() const noexcept { return resource_->degraded(); }

void Guard::useProbe(ProbeFunction probe) const { resource_->setProbe(std::move(probe)); }

const std::string& Guard::name() const noexcept { return resource_->name(); }

}  // namespace switchyard
