#include <switchyard/fleet/analysis/pattern_settings.h>

#include <switchyard/base/text.h>
#include <switchyard/fleet/words.h>

namespace switchyard::fleet {
namespace {

class Phrases {
public:
    void add(bool applies, std::string phrase) {
        if (applies) {
            parts_.push_back(std::move(phrase));
        }
    }

    [[nodiscard]] std::string joined() const { return joinedBy(parts_, Words::say(", ")); }

private:
    std::vector<std::string> parts_;
};

}  // namespace

std::string settingsOf(const LimitPolicy& limit) {
    Phrases phrases;
    const bool isShared = limit.scope == LimitScope::Fleet;
    phrases.add(isShared, Words::say("{} for the whole service", describe(limit.rate)));
    phrases.add(!isShared && limit.per.empty(), Words::say("{} for each instance", describe(limit.rate)));
    phrases.add(!limit.per.empty(), Words::say("{} for each {} on each instance", describe(limit.rate), limit.per));
    phrases.add(limit.burst.has_value(), Words::say("burst {}", limit.burst.value_or(0)));
    phrases.add(limit.smooth, Words::say("smooth in {} slices", limit.slices));
    phrases.add(limit.maxWait.count() > 0, Words::say("waits up to {}", formatDuration(limit.maxWait)));
    phrases.add(limit.warmUp.count() > 0, Words::say("warms up over {}", formatDuration(limit.warmUp)));
    phrases.add(limit.blockFor.count() > 0, Words::say("an overrun blocks for {}", formatDuration(limit.blockFor)));
    return Words::say("{}.", phrases.joined());
}

std::string settingsOf(const BulkheadPolicy& bulkhead) {
    if (!bulkhead.shared.empty()) {
        return Words::say("Shared with {}, whose calls are in these figures too.", bulkhead.shared);
    }
    Phrases phrases;
    phrases.add(bulkhead.kind == BulkheadKind::Auto,
                Words::say("Found from latency, between {} and {} for each instance", bulkhead.minConcurrency,
                           bulkhead.maxConcurrency));
    phrases.add(bulkhead.kind == BulkheadKind::Threads,
                Words::say("{} threads for each instance", bulkhead.concurrency));
    phrases.add(bulkhead.kind == BulkheadKind::Semaphore,
                Words::say("{} at once for each instance", bulkhead.concurrency));
    phrases.add(bulkhead.maxWait.count() > 0, Words::say("waits up to {}", formatDuration(bulkhead.maxWait)));
    return Words::say("{}.", phrases.joined());
}

std::string settingsOf(const BreakerPolicy& breaker, Recovery recovery) {
    Phrases triggers;
    triggers.add(breaker.failureRate.has_value(),
                 Words::say("{}% failures", breaker.failureRate.value_or(Percent{}).value()));
    triggers.add(breaker.consecutiveFailures.has_value(),
                 Words::say("{} failures in a row", breaker.consecutiveFailures.value_or(0)));
    triggers.add(breaker.failureCount.has_value(), Words::say("{} failures", breaker.failureCount.value_or(0)));
    triggers.add(breaker.timeoutCount.has_value(), Words::say("{} timeouts", breaker.timeoutCount.value_or(0)));
    triggers.add(breaker.slowCall && breaker.slowCallRate,
                 Words::say("{}% slower than {}", breaker.slowCallRate.value_or(Percent{}).value(),
                            formatDuration(breaker.slowCall.value_or(Duration{}))));
    triggers.add(breaker.hardFaults.causes.contains(Cause::Refused), Words::say("a refused connection"));
    triggers.add(breaker.hardFaults.causes.contains(Cause::Dns), Words::say("a DNS error"));
    triggers.add(!breaker.hardFaults.statuses.empty(),
                 Words::say("status {}", joinedBy(breaker.hardFaults.statuses, Words::say(" or "))));
    const std::array ways{Words::say("by trial calls"), Words::say("by a background probe"),
                          Words::say("only when it is reset")};
    return Words::say(
        "Opens on {}. Window: {}. Closes {}{}.", triggers.joined().empty() ? Words::say("nothing") : triggers.joined(),
        breaker.windowCalls ? Words::say("{} calls", *breaker.windowCalls) : formatDuration(breaker.window),
        ways.at(static_cast<std::size_t>(recovery)),
        recovery == breaker.recover ? "" : Words::say(", since the service has set no probe"));
}

}  // namespace switchyard::fleet
