#include <switchyard/gateway/attempts.h>

#include <switchyard/client/http_rules.h>
#include <switchyard/gateway/answers.h>
#include <switchyard/guard/resource.h>
#include <switchyard/route/context.h>

namespace switchyard::gateway {
namespace {

// It only spreads strangers over the pools of their group. One that names a placed customer would choose its group.
std::string_view stickyKeyOfStranger(const Visit& visit, const Route& route) {
    const auto table = route.state().table();
    const RoutePolicy& policy = table->policy();
    const std::string_view key = policy.sticky.empty() ? "" : visit.limitKey(policy.sticky);
    return policy.customers.contains(key) ? visit.client : key;
}

}  // namespace

Attempts::Attempts(const Visit& visit, const Path& path, detail::Sleeper& sleeper, std::vector<Attribute>& scratch,
                   TimePoint arrival)
    : path_{&path},
      hasFallback_{path.config.fallback && appliesTo(*path.config.fallback, visit.head->method)},
      options_{prepare(visit, scratch, arrival)},
      loop_{path.guard.resource(),    *options_, hasFallback_, sleeper, detail::Patience::Submitted,
            trip_ ? &*trip_ : nullptr} {
    loop_.excuseOwnDeadline();
}

CallOptions* Attempts::prepare(const Visit& visit, std::vector<Attribute>& scratch, TimePoint arrival) {
    detail::Resource& resource = path_->guard.resource();
    visit.listAttributes(scratch);
    unrouted_.deadline = deadlineFrom(scratch, arrival);
    unrouted_.idempotent = detail::isIdempotentMethod(visit.head->method);
    CallOptions* options = &unrouted_;
    if (const std::optional<Route>& route = path_->route) {
        unrouted_.key = visit.isTrusted ? "" : stickyKeyOfStranger(visit, *route);
        options = &trip_.emplace(route->state(), resource, scratch, unrouted_).options();
    }
    if (resource.limit().isKeyed()) {
        const auto policy = resource.policy();
        const std::optional<LimitPolicy>& limit = policy->limit;
        options->key = limit ? visit.limitKey(limit->per) : visit.client;
    }
    return options;
}

Attempts::Step Attempts::next() {
    const Step step = loop_.next();
    isRunning_ = step == Step::Run;
    return step;
}

net::Response Attempts::answer() {
    const std::optional<net::Response>& fallback = path_->fallback;
    return answerTo(loop_.takeFailure(), hasFallback_ && fallback ? &*fallback : nullptr);
}

Outcome Attempts::outcome() const noexcept {
    const std::optional<Failure>& failure = loop_.failure();
    return completed_.value_or(failure && !isRunning_ ? failure->outcome : Outcome::Ignored);
}

void Attempts::stopClock() noexcept {
    if (isRunning_ && !pause_) {
        pause_ = loop_.pause();
    }
}

void Attempts::resumeClock() noexcept {
    if (pause_) {
        loop_.unpause(*pause_);
        pause_.reset();
    }
}

void Attempts::complete(Outcome outcome) noexcept {
    resumeClock();
    if (std::exchange(isRunning_, false)) {
        loop_.complete(outcome);
        completed_ = outcome;
    }
}

void Attempts::fail(Outcome outcome, const FaultDetail& detail) {
    resumeClock();
    if (std::exchange(isRunning_, false)) {
        loop_.fail({.outcome = outcome}, detail);
    }
}

}  // namespace switchyard::gateway
