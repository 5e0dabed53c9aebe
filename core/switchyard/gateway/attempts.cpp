#include <switchyard/gateway/attempts.h>

#include <switchyard/client/http_rules.h>
#include <switchyard/gateway/answers.h>
#include <switchyard/guard/resource.h>
#include <switchyard/route/context.h>

namespace switchyard::gateway {
namespace {

// It only spreads strangers over the pools of their group. One that names a placed customer would choose its group.
std::string_view stickyKeyOfStranger(const Attempts::Request& request, const Route& route) {
    const auto table = route.state().table();
    const RoutePolicy& policy = table->policy();
    if (policy.sticky.empty()) {
        return {};
    }
    const std::string_view key = request.visit.keyNamed(policy.sticky, request.gateway);
    return key.empty() || policy.customers.contains(key) ? request.visit.client : key;
}

std::string limitKeyOf(const Attempts::Request& request, std::string_view per) {
    const std::string_view key = request.visit.keyNamed(per, request.gateway);
    // No header's value begins with a space, so nobody can use up the allowance of another's address.
    return key.empty() ? " " + std::string{request.visit.client} : std::string{key};
}

}  // namespace

Attempts::Attempts(const Request& request, const Path& path, detail::Sleeper& sleeper)
    : path_{&path},
      hasFallback_{path.config.fallback && appliesTo(*path.config.fallback, request.visit.head->method)},
      options_{prepare(request)},
      loop_{path.guard.resource(),    *options_, hasFallback_, sleeper, detail::Patience::Submitted,
            trip_ ? &*trip_ : nullptr} {
    loop_.excuseOwnDeadline();
}

CallOptions* Attempts::prepare(const Request& request) {
    detail::Resource& resource = path_->guard.resource();
    request.visit.listAttributes(request.scratch);
    unrouted_.deadline = deadlineFrom(request.scratch, request.arrival);
    unrouted_.idempotent = detail::isIdempotentMethod(request.visit.head->method);
    CallOptions* options = &unrouted_;
    if (const std::optional<Route>& route = path_->route) {
        unrouted_.key = request.visit.isTrusted ? "" : stickyKeyOfStranger(request, *route);
        options = &trip_.emplace(route->state(), resource, request.scratch, unrouted_).options();
    }
    if (resource.limit().isKeyed()) {
        const auto policy = resource.policy();
        const std::optional<LimitPolicy>& limit = policy->limit;
        limitKey_ = limitKeyOf(request, limit ? limit->per : "");
        options->key = limitKey_;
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

void Attempts::forgoProbe() noexcept {
    if (isProbe()) {
        loop_.forgoProbe();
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
