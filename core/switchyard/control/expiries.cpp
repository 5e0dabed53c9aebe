#include <switchyard/control/expiries.h>

#include <algorithm>

namespace switchyard {

void Expiries::follow(const Overrides& overrides) {
    followedAt_ = clock_->now();
    const WallTime wallNow = clock_->wallNow();
    std::map<Term, TimePoint> due;
    TimePoint next = never;
    anyLapsed_ = false;
    for (const auto& [key, entry] : overrides) {
        if (entry.expiresAt) {
            const Term term{entry.revision, *entry.expiresAt};
            const auto left = std::clamp<WallTime::duration>(term.second - wallNow, {}, std::chrono::years{100});
            const TimePoint when = due[term] = due_.try_emplace(term, followedAt_ + left).first->second;
            anyLapsed_ = anyLapsed_ || when <= followedAt_;
            // What has lapsed is looked at again, in case it could not be lifted.
            next = std::min(next, when > followedAt_ ? when : followedAt_ + std::chrono::seconds{5});
        }
    }
    due_ = std::move(due);
    scheduler_->cancel(timer_);
    if (next != never) {
        timer_ = scheduler_->runAt(next, onDue_);
    }
}

bool Expiries::hasLapsed(const Override& entry) const {
    const auto found = entry.expiresAt ? due_.find({entry.revision, *entry.expiresAt}) : due_.end();
    return found != due_.end() && found->second <= followedAt_;
}

}  // namespace switchyard
