#include <switchyard/fleet/analysis/pattern_settings.h>

#include <switchyard/base/text.h>

#include <fmt/format.h>

namespace switchyard::fleet {
namespace {

class Phrases {
public:
    template <class... Values>
    void add(bool applies, fmt::format_string<Values...> format, Values&&... values) {
        if (applies) {
            parts_.push_back(fmt::format(format, std::forward<Values>(values)...));
        }
    }

    [[nodiscard]] std::string joined() const { return fmt::format("{}", fmt::join(parts_, ", ")); }

private:
    std::vector<std::string> parts_;
};

}  // namespace

std::string settingsOf(const LimitPolicy& limit) {
    Phrases phrases;
    phrases.add(true, "{} for each {}", describe(limit.rate),
                limit.per.empty() ? "instance" : limit.per + " on each instance");
    phrases.add(limit.burst.has_value(), "burst {}", limit.burst.value_or(0));
    phrases.add(limit.smooth, "smooth in {} slices", limit.slices);
    phrases.add(limit.maxWait.count() > 0, "waits up to {}", formatDuration(limit.maxWait));
    phrases.add(limit.warmUp.count() > 0, "warms up over {}", formatDuration(limit.warmUp));
    phrases.add(limit.blockFor.count() > 0, "an overrun blocks for {}", formatDuration(limit.blockFor));
    return phrases.joined() + ".";
}

std::string settingsOf(const BulkheadPolicy& bulkhead) {
    if (!bulkhead.shared.empty()) {
        return fmt::format("Shared with {}, whose calls are in these figures too.", bulkhead.shared);
    }
    Phrases phrases;
    phrases.add(bulkhead.kind == BulkheadKind::Auto, "Found from latency, between {} and {} for each instance",
                bulkhead.minConcurrency, bulkhead.maxConcurrency);
    phrases.add(bulkhead.kind != BulkheadKind::Auto, "{} {} for each instance", bulkhead.concurrency,
                bulkhead.kind == BulkheadKind::Threads ? "threads" : "at once");
    phrases.add(bulkhead.maxWait.count() > 0, "waits up to {}", formatDuration(bulkhead.maxWait));
    return phrases.joined() + ".";
}

std::string settingsOf(const BreakerPolicy& breaker, Recovery recovery) {
    Phrases triggers;
    triggers.add(breaker.failureRate.has_value(), "{}% failures", breaker.failureRate.value_or(Percent{}).value());
    triggers.add(breaker.consecutiveFailures.has_value(), "{} failures in a row",
                 breaker.consecutiveFailures.value_or(0));
    triggers.add(breaker.failureCount.has_value(), "{} failures", breaker.failureCount.value_or(0));
    triggers.add(breaker.timeoutCount.has_value(), "{} timeouts", breaker.timeoutCount.value_or(0));
    triggers.add(breaker.slowCall && breaker.slowCallRate, "{}% slower than {}",
                 breaker.slowCallRate.value_or(Percent{}).value(),
                 formatDuration(breaker.slowCall.value_or(Duration{})));
    triggers.add(breaker.hardFaults.causes.contains(Cause::Refused), "a refused connection");
    triggers.add(breaker.hardFaults.causes.contains(Cause::Dns), "a DNS error");
    triggers.add(!breaker.hardFaults.statuses.empty(), "status {}", fmt::join(breaker.hardFaults.statuses, " or "));
    static constexpr std::array<std::string_view, 3> ways{"by trial calls", "by a background probe",
                                                          "only when it is reset"};
    return fmt::format(
        "Opens on {}. Window: {}. Closes {}{}.", triggers.joined().empty() ? "nothing" : triggers.joined(),
        breaker.windowCalls ? fmt::format("{} calls", *breaker.windowCalls) : formatDuration(breaker.window),
        ways.at(static_cast<std::size_t>(recovery)),
        recovery == breaker.recover ? "" : ", since the service has set no probe");
}

}  // namespace switchyard::fleet
