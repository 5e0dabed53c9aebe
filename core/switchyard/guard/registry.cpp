#include <switchyard/guard/registry.h>

#include <switchyard/guard/resource.h>
#include <switchyard/policy/validate.h>

#include <fmt/format.h>

namespace switchyard {

Registry::Registry(Rules rules, const Environment& environment)
    : runtime_{std::make_shared<detail::Runtime>(environment)} {
    apply(std::move(rules));
    timers_ = runtime_->clock->makeScheduler();
    sweep(*timers_);
}

Registry::~Registry() = default;

void Registry::sweep(Scheduler& timers) {
    constexpr std::chrono::milliseconds period{20};
    const TimePoint now = runtime_->clock->now();
    runtime_->toSweep.takeInto(sweeping_);
    for (detail::Resource* resource : sweeping_) {
        resource->sweep(now);
    }
    timers.runAt(now + period, [this, &timers] { sweep(timers); });
}

std::shared_ptr<detail::Resource> Registry::findOrAdd(std::string_view name) {
    if (const auto found = resources_.find(name); found != resources_.end()) {
        return found->second;
    }
    return resources_.emplace(name, detail::Resource::make(std::string{name}, runtime_, rules_)).first->second;
}

std::shared_ptr<detail::Resource> Registry::resource(std::string_view name) {
    const std::scoped_lock lock{mutex_};
    if (!resources_.contains(name)) {
        validateResourceName(name, {fmt::format("resource \"{}\"", name.substr(0, maxNameBytes))});
        if (resources_.size() >= maxResources) {
            throw ConfigError{
                fmt::format("at most {} resources are allowed; keep ids out of their names", maxResources)};
        }
    }
    return findOrAdd(name);
}

void Registry::apply(Rules rules) {
    validate(rules.policies);
    for (const auto& [name, state] : rules.forcedBreakers) {
        if (state == BreakerState::HalfOpen) {
            throw InvalidValue{{name}, "a breaker can be forced open or closed, not half-open"};
        }
    }
    const std::scoped_lock lock{mutex_};
    rules_ = std::move(rules);
    for (const auto& [name, resource] : resources_) {
        resource->configure(rules_);
    }
    for (const auto& [name, policy] : rules_.policies.resources) {
        findOrAdd(name);
    }
}

void Registry::addListener(Listener listener) { runtime_->events.addListener(std::move(listener)); }

Registry::Resources Registry::all() const {
    const std::scoped_lock lock{mutex_};
    Resources resources;
    resources.reserve(resources_.size());
    for (const auto& [name, resource] : resources_) {
        resources.push_back(resource);
    }
    return resources;
}

std::vector<std::string> Registry::names() const {
    std::vector<std::string> names;
    for (const auto& resource : all()) {
        names.push_back(resource->name());
    }
    return names;
}

std::optional<ResourceReport> Registry::report(std::string_view name, std::int64_t firstSecond) const {
    std::unique_lock lock{mutex_};
    const auto found = resources_.find(name);
    if (found == resources_.end()) {
        return std::nullopt;
    }
    const auto resource = found->second;
    lock.unlock();
    return resource->report(runtime_->clock->now(), firstSecond);
}

std::vector<ResourceReport> Registry::reportAll(TimePoint now, std::int64_t firstSecond) const {
    std::vector<ResourceReport> reports;
    for (const auto& resource : all()) {
        reports.push_back(resource->report(now, firstSecond));
    }
    return reports;
}

}  // namespace switchyard
