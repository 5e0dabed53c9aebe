#include <switchyard/control/expiries.h>

#include <set>
#include <utility>

namespace switchyard {

std::optional<Expiries::Term> Expiries::termOf(const Override& entry) {
    return entry.expiresAt ? std::optional{Term{entry.revision, *entry.expiresAt}} : std::nullopt;
}

void Expiries::follow(const Overrides& overrides) {
    std::set<Term> terms;
    const WallTime now = clock_->wallNow();
    for (const auto& [key, entry] : overrides) {
        const auto term = termOf(entry);
        if (term && terms.insert(*term).second &&
            watches_.emplace(*term, Watch{.lapsed = term->second <= now}).second) {
            remind(*term, std::max(term->second, now) - now);
        }
    }
    std::erase_if(watches_, [&](const auto& entry) {
        const bool gone = !terms.contains(entry.first);
        if (gone) {
            scheduler_->cancel(entry.second.timer);
        }
        return gone;
    });
}

bool Expiries::lapse(const Term& term) {
    const auto watch = watches_.find(term);
    return watch != watches_.end() && !std::exchange(watch->second.lapsed, true);
}

bool Expiries::hasLapsed(const Override& entry) const {
    const auto term = termOf(entry);
    const auto watch = term ? watches_.find(*term) : watches_.end();
    return watch != watches_.end() && watch->second.lapsed;
}

void Expiries::remind(const Term& term, Duration delay) {
    if (const auto watch = watches_.find(term); watch != watches_.end()) {
        watch->second.timer = scheduler_->runAt(clock_->now() + delay, [this, term] { onDue_(term); });
    }
}

}  // namespace switchyard
