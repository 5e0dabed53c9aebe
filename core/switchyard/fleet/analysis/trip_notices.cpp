#include <switchyard/fleet/analysis/trip_notices.h>

#include <switchyard/base/text.h>
#include <switchyard/fleet/analysis/explain.h>
#include <switchyard/fleet/words.h>

namespace switchyard::fleet {

std::optional<Notice> TripNotices::follow(const Snapshot& snapshot) {
    for (const ServiceView& service : snapshot.services) {
        for (const ResourceView& resource : service.resources) {
            const auto [last, isNew] = lastOpen_.try_emplace(resource.key);
            if (resource.condition >= Condition::HalfOpen && resource.failsByItself() &&
                std::exchange(last->second, snapshot.second) < snapshot.second - repeatSeconds && !isNew) {
                untold_.push_back(resource.key);
            }
        }
    }
    if (untold_.empty() || snapshot.second < toldAt_ + quietSeconds) {
        return std::nullopt;
    }
    toldAt_ = snapshot.second;
    std::vector<std::string> names;
    names.reserve(untold_.size());
    for (const ResourceKey& key : untold_) {
        names.push_back(printable(key.describe()));
    }
    const ResourceKey first = std::exchange(untold_, {}).front();
    if (names.size() > 1) {
        return Notice{Words::say("{} breakers opened", names.size()), listSome(names), first};
    }
    const ResourceView* resource = snapshot.find(first);
    return Notice{Words::say("Breaker opened: {}", names.front()),
                  resource == nullptr ? "" : printable(explain(*resource, snapshot)), first};
}

}  // namespace switchyard::fleet
