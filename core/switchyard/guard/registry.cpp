#include <switchyard/guard/registry.h>

#include <switchyard/guard/step_aside.h>
#include <switchyard/policy/validate.h>

#include <format>

namespace switchyard {

Registry::Registry(Rules rules, const Environment& environment)
    : runtime_{std::make_shared<detail::Runtime>(environment)}, stepAside_{std::make_unique<detail::StepAside>()} {
    apply(std::move(rules));
    timers_ = runtime_->clock->makeScheduler();
    sweep(*timers_);
}

// NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory can throw
Registry::~Registry() {
    timers_.reset();
    runtime_->swept = false;
    for (const auto& resource : all()) {
        resource->setProbe({});
    }
}

void Registry::sweep(Scheduler& timers) {
    constexpr std::chrono::milliseconds period{20};
    const TimePoint now = runtime_->clock->now();
    runtime_->toSweep.takeInto(sweeping_);
    for (detail::Resource* resource : sweeping_) {
        resource->sweep(now);
    }
    stepAside_->follow(now);
    timers.runAt(now + period, [this, &timers] { sweep(timers); });
}

std::shared_ptr<detail::Resource> Registry::findOrAdd(std::string_view name) {
    if (const auto found = resources_.find(name); found != resources_.end()) {
        return found->second;
    }
    auto resource = resources_.emplace(name, detail::Resource::make(std::string{name}, runtime_)).first->second;
    configure(*resource);
    return resource;
}

void Registry::configure(detail::Resource& resource) {
    const ResourcePolicy& policy = rules_.policies.policyOf(resource.name());
    const bool shares = policy.bulkhead && !policy.bulkhead->shared.empty();
    resource.configure(rules_, shares ? findOrAdd(policy.bulkhead->shared)->lendBulkhead() : nullptr);
}

void Registry::link(detail::Resource& resource) {
    const StepAsidePolicy policy = rules_.policies.policyOf(resource.name()).stepAside.value_or(StepAsidePolicy{});
    std::vector<detail::Resource*> watched;
    watched.reserve(policy.resources.size());
    for (const std::string& name : policy.resources) {
        watched.push_back(resources_.at(name).get());
    }
    stepAside_->link(resource, std::move(watched), policy.calm);
}

std::shared_ptr<detail::Resource> Registry::resource(std::string_view name) {
    const std::scoped_lock lock{mutex_};
    if (!resources_.contains(name)) {
        validateResourceName(name, {std::format("resource \"{}\"", name.substr(0, maxNameBytes))});
        if (resources_.size() >= maxResources) {
            throw ConfigError{
                std::format("at most {} resources are allowed; keep ids out of their names", maxResources)};
        }
        link(*findOrAdd(name));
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
        configure(*resource);
    }
    for (const auto& [name, policy] : rules_.policies.resources) {
        findOrAdd(name);
    }
    for (const auto& [name, resource] : resources_) {
        link(*resource);
    }
}

std::shared_ptr<detail::Resource> Registry::find(std::string_view name) const {
    const std::scoped_lock lock{mutex_};
    const auto found = resources_.find(name);
    return found == resources_.end() ? nullptr : found->second;
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes a breaker
bool Registry::resetBreaker(std::string_view name, const std::string& cause) {
    const auto resource = find(name);
    if (resource) {
        resource->resetBreakers(cause);
    }
    return resource != nullptr;
}

bool Registry::drain(TimePoint deadline) const {
    while (runtime_->isBusy() && std::chrono::steady_clock::now() < deadline) {
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
    }
    return !runtime_->isBusy();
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
    const auto resource = find(name);
    return resource ? std::optional{resource->report(runtime_->clock->now(), firstSecond)} : std::nullopt;
}

std::vector<ResourceReport> Registry::reportAll(TimePoint now, std::int64_t firstSecond) const {
    std::vector<ResourceReport> reports;
    for (const auto& resource : all()) {
        reports.push_back(resource->report(now, firstSecond));
    }
    return reports;
}

}  // namespace switchyard
