#include <switchyard/fleet/environments/roster.h>

#include <switchyard/fleet/words.h>

namespace switchyard::fleet {

QString Roster::originOf(const QString& url) const {
    if (const auto member = listed_.find(url); member != listed_.end()) {
        return member->second.origin;
    }
    return departed_.contains(url) ? departed_.at(url).origin : QString{};
}

void Roster::take(Members members, const QString& lister) {
    std::erase_if(members, [this](const auto& member) { return isTaken_(member.first); });
    Members earlier = std::exchange(listed_, std::move(members));
    for (const auto& [url, member] : listed_) {
        const auto known = earlier.extract(url);
        if (!known || known.mapped().entry.access != member.entry.access || known.mapped().excuse != member.excuse) {
            departed_.erase(url);
            fleet_->setAgent(member.entry.access, member.excuse);
        }
    }
    for (const auto& [url, member] : earlier) {
        if (!isTaken_(url)) {
            fleet_->setAgent({url}, Words::tr("departed: %1 no longer lists it").arg(lister), Health::Departed);
            departed_.emplace(url, Departed{member.origin, QDeadlineTimer{member.entry.forgetAfter}});
        }
    }
}

void Roster::forgetDeparted() {
    withdraw(
        [this](const QString& url) { return departed_.contains(url) && departed_.at(url).forgotten.hasExpired(); });
}

void Roster::withdraw(const std::function<bool(const QString& url)>& which) {
    const auto leaves = [&](const auto& member) {
        const bool chosen = which(member.first);
        if (chosen && !isTaken_(member.first)) {
            fleet_->removeAgent(member.first);
        }
        return chosen;
    };
    std::erase_if(listed_, leaves);
    std::erase_if(departed_, leaves);
}

}  // namespace switchyard::fleet
