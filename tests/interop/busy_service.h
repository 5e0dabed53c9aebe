#pragma once

#include <switchyard/cache/cache.h>

#include "support/filed_service.h"

namespace switchyard::test {

/// A name that must stay text wherever it goes.
inline constexpr const char* hostileName = "<b>=1+1 a\"b\\c 订单/库存";

/// A service with some state in every pattern, every kind of override, and an alarm.
struct BusyService : FiledService {
    BusyService() {
        save(
            "resources:\n"
            "  a: {breaker: {consecutive_failures: 1}, retry: {}, bulkhead: {threads: 2}, limit: {rate: 9/s}}\n"
            "  keyed: {limit: {rate: 1/s, per: user}, observe_only: true}\n"
            "  aside: {step_aside: {for: a}}\n"
            "  box: {outbox: {attempts: 1}}\n"
            "routes: {r: {pools: {production: {endpoints: 'x://p'}, grey: {endpoints: 'x://g', backup: "
            "production}}}}\n");
        start();
        service->guard("a").tryEnter().fail();
        for (int call = 0; call < 2; ++call) {
            service->guard("keyed").tryEnter({.key = "k"}).succeed();
            std::ignore = service->route("r").call({}, [](Call& /*call*/) { return 1; });
        }
        Permit slow = service->guard(hostileName).tryEnter();
        clock->advance(3ms);
        slow.succeed();
        cache.emplace(service->guard("cached"));
        outbox.emplace(service->outbox("box", [](const Message&, Call&) { return Delivery::refused("no"); }));
        std::ignore = outbox->put("key", "payload");
        json::array edits = parseJson(R"([
            {"op": "set", "kind": "tier", "target": "optional", "ttl": "1h"},
            {"op": "set", "kind": "breaker", "target": "r", "state": "closed"},
            {"op": "set", "kind": "policy", "target": "aside", "policy": {"timeout": "1s"}},
            {"op": "set", "kind": "route", "target": "r/default", "weights": {"grey": 0.5, "production": 99.5}}])")
                                .as_array();
        edits.emplace_back(json::object{{"op", "set"}, {"kind", "degrade"}, {"target", hostileName}});
        send("POST", "/v1/changes",
             toText(json::object{{"id", "all"}, {"reason", "r"}, {"playbook", "p"}, {"edits", edits}}));
        send("POST", "/v1/actions", R"({"action": "reset_breaker", "target": "a", "reason": "r"})");
        service->guard("a").tryEnter().fail();
        save("nonsense");
        settle();
    }

    std::optional<Cache<int>> cache;
    std::optional<Outbox> outbox;
};

}  // namespace switchyard::test
