#include <switchyard/guard/step_aside.h>

#include <switchyard/base/text.h>

#include <format>

namespace switchyard::detail {

StepAside::~StepAside() {
    for (const auto& [resource, link] : links_) {
        resource->stepAsideFor({});
    }
}

void StepAside::link(Resource& resource, std::vector<Resource*> watched, Duration calm) {
    const std::scoped_lock lock{mutex_};
    if (!watched.empty()) {
        Link& link = links_[&resource];
        link.watched = std::move(watched);
        link.calm = calm;
    } else if (const auto gone = links_.extract(&resource); gone && gone.mapped().aside) {
        announce(resource, {}, "back: it no longer has step_aside");
    }
}

void StepAside::announce(Resource& resource, const std::string& forWhom, std::string message) {
    resource.stepAsideFor(forWhom);
    resource.raise({.kind = EventKind::Degradation,
                    .state = forWhom.empty() ? "ended" : "began",
                    .message = std::move(message),
                    .topic = "step_aside"});
}

void StepAside::read(Resource& resource, Watch& watch, TimePoint now) {
    constexpr std::size_t kept = 11;
    watch.readings.push_back(resource.totals(now));
    if (watch.readings.size() > kept) {
        watch.readings.pop_front();
    }
    const auto added = [&](const auto& count) { return count(watch.readings.back()) - count(watch.readings.front()); };
    // One client that overruns its own limit must not be able to switch features off for everyone.
    const bool keyed = resource.limit().isKeyed();
    const std::uint64_t bad = added([keyed](const Counts& counts) {
        return counts.faults() + counts[Outcome::BulkheadFull] + (keyed ? 0 : counts[Outcome::RateLimited]);
    });
    const std::uint64_t all = bad + added([](const Counts& counts) { return counts.passed(); });
    if (!resource.isObserving() && resource.stableBreaker().isOpen(resource.clock())) {
        watch.trouble = "its breaker is open";
    } else if (bad >= 3 && bad * 10 >= all) {
        watch.trouble = std::format("{} of its last {} calls failed or were refused", bad, all);
    } else {
        watch.trouble.clear();
    }
}

void StepAside::decide(Resource& resource, Link& link, TimePoint now) {
    constexpr int mostDoublings = 4;
    const auto troubled =
        std::ranges::find_if(link.watched, [this](Resource* other) { return !watches_[other].trouble.empty(); });
    if (troubled != link.watched.end()) {
        link.troubledAt = now;
        if (!std::exchange(link.aside, true)) {
            link.doublings = now < link.shakyUntil ? std::min(link.doublings + 1, mostDoublings) : 0;
            announce(resource, (*troubled)->name(),
                     std::format("stepped aside for {}: {}", (*troubled)->name(), watches_[*troubled].trouble));
        }
    } else if (const Duration hold = link.calm * (1 << link.doublings); link.aside && now >= link.troubledAt + hold) {
        link.aside = false;
        link.shakyUntil = now + hold;
        announce(resource, {}, std::format("back after {} without trouble", formatDuration(hold)));
    }
}

void StepAside::follow(TimePoint now) {
    const std::scoped_lock lock{mutex_};
    if (now < nextLook_) {
        return;
    }
    nextLook_ = now + std::chrono::milliseconds{200};
    std::map<Resource*, Watch> before = std::exchange(watches_, {});
    for (auto& [resource, link] : links_) {
        for (Resource* other : link.watched) {
            if (const auto [watch, isNew] = watches_.try_emplace(other, std::move(before[other])); isNew) {
                read(*other, watch->second, now);
            }
        }
        decide(*resource, link, now);
    }
}

}  // namespace switchyard::detail
