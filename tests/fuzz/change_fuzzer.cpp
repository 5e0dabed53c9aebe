// Any body is refused in words that JSON can carry, or is a change that leaves valid rules.

#include "target.h"

#include <switchyard/config/json.h>
#include <switchyard/config/load_config.h>
#include <switchyard/control/check_change.h>
#include <switchyard/protocol/codec.h>

namespace {

using namespace switchyard;

void requireCarried(const Problem& problem) {
    fuzz::require(decodeProblem(encodeProblem(problem, "title")).detail == problem.detail, "a refusal is garbled\n");
}

void tryRequest(const std::function<Change()>& decode) {
    static const Policies file = loadConfig(SOURCE_DIR "/resources/samples/switchyard.yaml").policies;
    static const Rules inForce = resolve(file, {}).rules;
    Change change;
    try {
        change = decode();
    } catch (const InvalidValue& error) {
        requireCarried({400, "bad_request", error.what()});
        return;
    }
    change.id = change.reason = "x";
    const std::string sent = encodeChange(change);
    if (const auto problem =
            checkChange(change, {file,
                                 {},
                                 {},
                                 inForce,
                                 {"inventory", "payments", "product/reviews"},
                                 [](const std::string& route, const std::string& pool) {
                                     return std::set{file.routes.at(route).pools.at(pool).endpoints.front()};
                                 }})) {
        requireCarried(*problem);
        return;
    }
    fuzz::require(encodeChange(change.action ? decodeAction(sent) : decodeChange(sent)) == sent,
                  "the wire changed it\n");
    Overrides overrides;
    for (const Edit& edit : change.edits) {
        if (edit.value) {
            overrides[edit.key].value = *edit.value;
            std::ignore = describeValue(*edit.value);
        }
    }
    const Resolution resolution = resolve(file, overrides);
    fuzz::require(resolution.inactive.empty(), "an accepted override is not in force\n");
    validate(resolution.rules.policies);
    std::ignore = decodeStatus(encodeStatus({.agent = {"s", "i", "b", "v"},
                                             .tokenName = {},
                                             .time = {},
                                             .cursor = "c",
                                             .resources = {},
                                             .unknownStates = {},
                                             .routing = {},
                                             .events = {},
                                             .setup = Setup{{overrides}},
                                             .alarms = {}}));
}

}  // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view text = fuzz::textOf(data, size);
    tryRequest([&] { return decodeChange(text); });
    tryRequest([&] { return decodeAction(text); });
    tryRequest([&] { return decodeSet({OverrideKind::Group, "payments/new"}, text); });
    tryRequest([&] { return decodeSet({OverrideKind::Customer, "payments/42"}, text); });
    tryRequest([&] { return decodeLift({OverrideKind::Tier, "optional"}, text); });
    tryRequest([&] { return decodeSet({OverrideKind::Breaker, "inventory"}, text); });
    tryRequest([&] { return decodeSet({OverrideKind::Policy, "payments"}, text); });
    tryRequest([&] { return decodeSet(OverrideKey::ofGroup("payments", "everyone"), text); });
    return 0;
}
