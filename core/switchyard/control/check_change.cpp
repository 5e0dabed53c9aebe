#include <switchyard/control/check_change.h>

#include <switchyard/base/text.h>
#include <switchyard/control/check_routes.h>

#include <switchyard/protocol/scopes.h>

#include <algorithm>
#include <format>

namespace switchyard {
namespace {

Problem conflict(const Edit& edit, const Override* present) {
    const std::string theirs = present == nullptr
                                   ? std::format("\"{}\" has been lifted meanwhile", edit.key.describe())
                                   : std::format("{} has set \"{}\"{} meanwhile: {}", present->author,
                                                 edit.key.describe(), describeValue(present->value), present->reason);
    return {409, "conflict",
            std::format("{}; yours would {}", theirs, edit.value ? "set it" + describeValue(*edit.value) : "lift it")};
}

std::optional<Problem> checkExpectation(const Edit& edit, const Overrides& overrides) {
    if (!edit.expectedRevision && edit.value) {
        return std::nullopt;
    }
    const std::string expected = edit.expectedRevision.value_or(std::string{Edit::any});
    const auto found = overrides.find(edit.key);
    if (found == overrides.end()) {
        if (expected == Edit::none) {
            return std::nullopt;
        }
        return expected == Edit::any
                   ? Problem{404, "no_such_override", std::format("there is no override \"{}\"", edit.key.describe())}
                   : conflict(edit, nullptr);
    }
    const Override& present = found->second;
    if (expected == Edit::any || expected == present.revision) {
        return std::nullopt;
    }
    return conflict(edit, &present);
}

std::optional<Problem> checkResource(const OverrideKey& key, const Situation& situation) {
    if (key.kind == OverrideKind::Tier || isOfRoute(key.kind)) {
        return std::nullopt;
    }
    const bool degrades = key.kind == OverrideKind::Degrade;
    bool covered = false;
    for (const std::string& name : situation.resources) {
        if (degrades ? isWithin(name, key.target) : name == key.target) {
            covered = true;
            if (!degrades || situation.inForce.policies.policyOf(name).degradable) {
                return std::nullopt;
            }
        }
    }
    if (covered) {
        return Problem{422, "not_degradable", std::format("\"{}\" has degradable: false in its policy", key.target)};
    }
    return noSuchResource(key.target, situation.resources);
}

std::optional<Problem> checkFit(const OverrideKey& key, const Resolution& after, const Situation& situation) {
    if (const auto misfit = after.inactive.find(key); misfit != after.inactive.end()) {
        return after.targetless.contains(key) ? Problem{404, "no_such_target", misfit->second}
                                              : Problem{422, "invalid_value", misfit->second};
    }
    if (key.kind == OverrideKind::Policy && !situation.hasRedis &&
        after.rules.policies.policyOf(key.target).hasFleetLimit()) {
        return Problem{422, "invalid_value", std::string{needsRedis}};
    }
    return std::nullopt;
}

/// Overrides of a route can build on a group that another one adds.
std::optional<Problem> checkDependants(const Resolution& after, const Situation& situation) {
    std::optional<Resolution> before;
    for (const auto& [key, why] : after.inactive) {
        if (isOfRoute(key.kind) &&
            !(before ? *before
                     : before.emplace(
                           resolve(situation.file, Layers::of(situation.beneath, situation.overrides).overrides)))
                 .inactive.contains(key)) {
            return Problem{409, "needed",
                           std::format("the override {} would no longer fit ({}); lift that first, or use force",
                                       key.describe(), why)};
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Problem> checkInstance(const Change& change, const std::string& instance) {
    if (change.instance.empty() || change.instance == instance) {
        return std::nullopt;
    }
    return Problem{409, "wrong_instance", std::format(R"(this is "{}", not "{}")", instance, change.instance)};
}

std::expected<std::vector<Edit>, Problem> editsToUndo(const std::string& id, const std::optional<ChangeRecord>& record,
                                                      const Overrides& overrides, WallTime now) {
    if (!record) {
        return std::unexpected{Problem{404, "no_such_change", std::format("the audit trail has no change \"{}\"", id)}};
    }
    std::vector<Edit> edits;
    for (const Step& step : record->steps) {
        const auto found = overrides.find(step.key);
        const Override* present = found == overrides.end() ? nullptr : &found->second;
        const auto isPresent = [present](const std::optional<Override>& entry) {
            return entry ? present != nullptr && present->changeId == entry->changeId : present == nullptr;
        };
        const auto unlessOver = [now](const std::optional<Override>& entry) {
            return entry && entry->expiresAt.value_or(WallTime::max()) > now ? entry : std::nullopt;
        };
        Edit edit{.key = step.key, .restores = unlessOver(step.before)};
        edit.value = edit.restores ? std::optional{edit.restores->value} : std::nullopt;
        if (isPresent(edit.restores)) {
            continue;
        }
        if (!isPresent(step.after) && !isPresent(unlessOver(step.after))) {
            return std::unexpected{conflict(edit, present)};
        }
        edits.push_back(std::move(edit));
    }
    if (edits.empty()) {
        return std::unexpected{
            Problem{409, "nothing_to_undo",
                    record->action ? "an action cannot be undone" : "all that it changed is as it was before"}};
    }
    return edits;
}

bool stillHolds(const ChangeRecord& record, const Overrides& overrides) {
    return std::ranges::all_of(record.steps, [&overrides](const Step& step) {
        const auto present = overrides.find(step.key);
        return step.after ? present != overrides.end() && present->second.changeId == step.after->changeId
                          : present == overrides.end();
    });
}

std::optional<Problem> checkExemptions(const Change& change, bool liesOverService) {
    if (liesOverService ||
        std::ranges::none_of(change.edits, [](const Edit& edit) { return edit.value == exemptValue; })) {
        return std::nullopt;
    }
    return Problem{422, "invalid_value",
                   R"(exempt sets an override of the service aside, so it needs etcd and "scope": "instance")"};
}

std::optional<Problem> checkChange(const Change& change, const Situation& situation) {
    Overrides overrides = situation.overrides;
    for (const Edit& edit : change.edits) {
        if (auto problem = checkExpectation(edit, situation.overrides)) {
            return problem;
        }
        if (!edit.value) {
            overrides.erase(edit.key);
        } else if (auto problem = edit.value == exemptValue ? std::nullopt : checkResource(edit.key, situation)) {
            return problem;
        } else {
            overrides[edit.key] = {.value = *edit.value};
        }
    }
    const Resolution after = resolve(situation.file, Layers::of(situation.beneath, overrides).overrides);
    for (const Edit& edit : change.edits) {
        if (auto problem = edit.value ? checkFit(edit.key, after, situation) : std::nullopt) {
            return problem;
        }
    }
    if (change.force) {
        return std::nullopt;
    }
    auto problem = checkDependants(after, situation);
    return problem ? problem : checkRouting(change, situation, after.rules.policies.routes);
}

}  // namespace switchyard
