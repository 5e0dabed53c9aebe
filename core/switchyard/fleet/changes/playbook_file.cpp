#include <switchyard/config/document.h>
#include <switchyard/config/policy_reader.h>
#include <switchyard/config/policy_writer.h>
#include <switchyard/fleet/changes/playbook.h>
#include <switchyard/policy/require.h>
#include <switchyard/protocol/resolve.h>

namespace switchyard::fleet {
namespace {

Weights readStepWeights(const Field& field) {
    const Weights weights = readWeights(field);
    RoutePolicy anyPools;
    for (const auto& [pool, share] : weights) {
        anyPools.pools[pool];
    }
    validate(weights, anyPools, field.path());
    return withoutZeros(weights);
}

std::string readStepPatch(const Field& field) {
    if (field.entries().empty()) {
        field.refuse("expected the keys to change, such as {timeout: 300ms}");
    }
    checkPatchSpelling(field);
    return toText(json::object{{"policy", toJson(field.node())}});
}

Playbook::Step readStep(const Field& field) {
    std::vector<OverrideKind> kinds;
    for (const Field& entry : field.entries()) {
        if (const auto kind = parseEnum<OverrideKind>(entry.key()); kind && *kind <= OverrideKind::Route) {
            kinds.push_back(*kind);
        }
    }
    if (kinds.size() != 1) {
        field.refuse("a step needs exactly one of degrade, tier, breaker, policy and route");
    }
    Weights weights;
    bool withdraws = false;
    Playbook::Step step{.key = {kinds.front(), {}}};
    const auto target = [&step](const Field& value) {
        step.key.target = step.key.kind == OverrideKind::Tier ? nameOf(value.choice<Tier>()) : value.text();
        validateResourceName(step.key.target, value.path());
    };
    std::vector<Field::Key> keys{{nameOf(step.key.kind), target},
                                 {"service", into(step.services, &Field::texts), step.key.kind != OverrideKind::Route}};
    if (step.key.kind == OverrideKind::Breaker) {
        keys.push_back(
            {"state", [&step](const Field& value) { step.value = breakerValue(readForcedState(value)); }, true});
    } else if (step.key.kind == OverrideKind::Policy) {
        keys.push_back({"set", into(step.value, readStepPatch), true});
    } else if (step.key.kind == OverrideKind::Route) {
        keys.push_back({"group", [&step](const Field& value) { step.key.target += "/" + value.text(); }, true});
        keys.push_back({"weights", into(weights, readStepWeights), true});
        keys.push_back({"withdraw_when_worse", into(withdraws, &Field::boolean)});
    }
    field.readKeys(keys);
    step.value = weights.empty() ? step.value : routeValue(weights, withdraws);
    if (step.services.empty() && field.node().find("service") != nullptr) {
        field.refuse("\"service\" has no value");
    }
    return step;
}

bool overlap(const Playbook::Step& left, const Playbook::Step& right) {
    return left.key == right.key && (left.services.empty() || right.services.empty() ||
                                     std::ranges::find_first_of(left.services, right.services) != left.services.end());
}

}  // namespace

Playbook readPlaybook(const Node& root, const std::filesystem::path& file) {
    requireVersion(root, Playbook::formatVersion);
    Playbook playbook{.name = file.stem().string()};
    const auto steps = [&playbook](const Field& list) {
        if (constexpr std::size_t most = 1000; list.items().empty() || list.items().size() > most) {
            list.refuse("expected a list of 1 to 1000 steps");
        }
        for (const Field& item : list.items()) {
            Playbook::Step step = readStep(item);
            if (std::ranges::any_of(playbook.steps, [&](const auto& earlier) { return overlap(earlier, step); })) {
                item.refuse("an earlier step sets the same override");
            }
            playbook.steps.push_back(std::move(step));
        }
    };
    Field{root}.readKeys({{"version", [](const Field& /*readAbove*/) {}},
                          {"name", into(playbook.name, &Field::text)},
                          {"description", into(playbook.description, &Field::text)},
                          {"ttl", into(playbook.ttl, readTtl)},
                          {"steps", steps, true}});
    checks::requireName(playbook.name, KeyPath{"name"});
    return playbook;
}

Playbook loadPlaybook(const std::filesystem::path& file) {
    Playbook playbook;
    readDocument(readDocumentFile(file), file, [&](const Node& root) { playbook = readPlaybook(root, file); });
    return playbook;
}

}  // namespace switchyard::fleet
