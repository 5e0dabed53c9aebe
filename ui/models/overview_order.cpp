#include "ui/models/overview_order.h"

namespace switchyard::ui {
namespace {

int presentRank(const fleet::ResourceView& resource) {
    using enum fleet::Condition;
    if (resource.condition >= HalfOpen) {
        return 5;
    }
    if (resource.condition >= Failing) {
        return 4;
    }
    if (!resource.hasData()) {
        return 3;
    }
    if (resource.condition >= Aside) {
        return 2;
    }
    return resource.condition >= Limiting || resource.answering < std::ssize(resource.instances) ? 1 : 0;
}

}  // namespace

void OverviewOrder::follow(const fleet::Snapshot& snapshot) {
    std::erase_if(peaks_, [&](const auto& entry) {
        return !fleet::Stretch{entry.second.second, entry.second.second + settleSeconds}.contains(snapshot.second);
    });
    for (const fleet::ServiceView& service : snapshot.services) {
        for (const fleet::ResourceView& resource : service.resources) {
            if (const int rank = presentRank(resource); rank > 0 && rank >= rankOf(resource.key)) {
                peaks_[resource.key] = {rank, snapshot.second};
            }
        }
    }
}

int OverviewOrder::rankOf(const fleet::ResourceKey& key) const {
    const auto found = peaks_.find(key);
    return found == peaks_.end() ? 0 : found->second.rank;
}

}  // namespace switchyard::ui
