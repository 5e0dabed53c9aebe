#pragma once

#include <switchyard/base/manual_clock.h>
#include <switchyard/guard/registry.h>
#include <switchyard/guard/runtime.h>

namespace switchyard::test {

/// One resource named `r` on a manual clock.
struct Rig {
    explicit Rig(const ResourcePolicy& policy, LogSink log = {})
        : registry{rulesWith(policy), {.clock = clock, .seed = 1, .log = std::move(log)}} {}

    static Rules rulesWith(const ResourcePolicy& policy) { return {.policies = {.resources = {{"r", policy}}}}; }

    [[nodiscard]] ResourceReport report() const { return registry.report("r").value_or(ResourceReport{}); }
    [[nodiscard]] Counts totals() const { return report().whole.meter.totals; }
    [[nodiscard]] BreakerState state() const { return report().whole.breaker.state; }

    /// The messages of all events so far.
    [[nodiscard]] std::vector<std::string> events() const {
        std::vector<std::string> messages;
        std::ranges::transform(registry.runtime()->events.after(0), std::back_inserter(messages), &Event::message);
        return messages;
    }

    /// Both return how many of the calls were admitted.
    int succeed(int calls = 1) const { return run(calls, false); }
    int fail(int calls = 1) const { return run(calls, true); }

    std::shared_ptr<ManualClock> clock = std::make_shared<ManualClock>();
    Registry registry;
    Guard guard = registry.guard("r");

private:
    [[nodiscard]] int run(int calls, bool failing) const {
        int admitted = 0;
        for (int index = 0; index < calls; ++index) {
            std::ignore = guard.call([&](Call& call) {
                ++admitted;
                if (failing) {
                    call.fail();
                }
            });
        }
        return admitted;
    }
};

}  // namespace switchyard::test
