// Guards with no config file and no agent, on a clock that stands still. Links only switchyard::guard.

#include <switchyard/base/manual_clock.h>
#include <switchyard/guard/registry.h>

#include <iostream>

int main() try {
    switchyard::Rules rules;
    rules.policies.resources["search"] = {.limit = switchyard::LimitPolicy{.rate = {.permits = 2}}};
    switchyard::Registry registry{rules, {.clock = std::make_shared<switchyard::ManualClock>()}};

    const switchyard::Guard search = registry.guard("search");
    int admitted = 0;
    for (int call = 0; call < 3; ++call) {
        admitted += search.call([] { return 1; }, [] { return 0; });
    }
    std::cout << admitted << " of 3 admitted\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
