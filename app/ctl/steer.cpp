#include "apply.h"
#include "arguments.h"
#include "commands.h"

#include <switchyard/base/text.h>
#include <switchyard/config/policy_reader.h>
#include <switchyard/config/policy_writer.h>
#include <switchyard/fleet/analysis/explain.h>
#include <switchyard/fleet/changes/holding_plans.h>
#include <switchyard/fleet/changes/policy_settings.h>
#include <switchyard/protocol/resolve.h>

#include <format>

// The commands that change a resource.

namespace switchyard::ctl {
namespace {

using fleet::ChangePlan;

/// A tier, or else the name.
OverrideKey degradationOf(const Options& options) {
    if (options.tier.empty() == options.name.empty()) {
        throw Misuse{"give the name of a resource, or --tier"};
    }
    return options.tier.empty()
               ? OverrideKey{OverrideKind::Degrade, options.name}
               : OverrideKey{OverrideKind::Tier,
                             std::string{nameOf(readArgument("--tier", options.tier, &Field::choice<Tier>))}};
}

bool isOverridden(const Session& session, const OverrideKey& key) {
    return std::ranges::any_of(session.snapshot().agents,
                               [&](const fleet::AgentView& agent) { return fleet::uppermost(agent, key) != nullptr; });
}

/// The degradable resources that a tier, or a name with nothing of its own, stands for.
std::vector<const fleet::ResourceView*> coveredBy(const Session& session, const OverrideKey& key) {
    std::vector<const fleet::ResourceView*> covered;
    for (const fleet::ServiceView& service : session.snapshot().services) {
        for (const fleet::ResourceView& resource : service.resources) {
            if (fleet::degrades(key, resource)) {
                covered.push_back(&resource);
            }
        }
    }
    return covered;
}

bool standsForOthers(const Session& session, const std::string& service, const OverrideKey& key) {
    return key.kind == OverrideKind::Tier ||
           (session.snapshot().find({service, key.target}) == nullptr && !coveredBy(session, key).empty());
}

/// An override may outlive the resource that it names, and can still be lifted then.
ChangePlan planLift(const Session& session, const std::string& service, const OverrideKey& key) {
    if (!isOverridden(session, key)) {
        std::ignore = session.resource(service, key.target);
    }
    return fleet::planOverride(session.snapshot(), service, key, std::nullopt);
}

/// Names the overrides that go on degrading what the key covers, once the plan is applied.
std::string leftDegraded(const Session& session, const OverrideKey& key, const ChangePlan& plan) {
    std::set<std::string> staying;
    for (const ChangePlan::Target& target : plan.targets) {
        const fleet::AgentView& agent =
            *std::ranges::find(session.snapshot().agents, target.url, &fleet::AgentView::url);
        for (const fleet::ResourceView* resource : coveredBy(session, key)) {
            for (const OverrideKey& cause : fleet::degradingOverrides(*resource, agent)) {
                if (std::ranges::count(target.edits, cause, &Edit::key) == 0) {
                    staying.insert(cause.describe());
                }
            }
        }
    }
    return staying.empty() ? ""
                           : std::format("Part of it stays degraded by other overrides: {}.", joinedBy(staying, ", "));
}

Exit showPolicy(const Options& options) {
    Session session{options};
    const fleet::ResourceView& resource = session.resource(options.service, options.name);
    const auto first = std::ranges::find_if(
        resource.instances, [](const auto& instance) { return instance.condition != fleet::Condition::NoData; });
    if (first == resource.instances.end()) {
        throw Refusal{resource.problem};
    }
    const Setup& setup = *std::ranges::find(session.snapshot().agents, first->url, &fleet::AgentView::url)->setup;
    const auto overridden = setup.filePolicies.find(options.name);
    const ResourcePolicy& file = overridden == setup.filePolicies.end() ? *resource.policy : overridden->second;

    std::vector<std::string> differing;
    for (const fleet::InstanceView& instance : resource.instances) {
        if (*instance.policy != *resource.policy) {
            differing.push_back(instance.name);
        }
    }
    ByName<std::string> inForce = fleet::settingsOf(*resource.policy);
    ByName<std::string> inFile = fleet::settingsOf(file);
    Table table{{"KEY", "IN FORCE", "IN THE FILE"}};
    for (const auto& [key, value] : inFile) {
        inForce.try_emplace(key, "off");
    }
    for (const auto& [key, value] : inForce) {
        const std::string& fileValue = inFile.try_emplace(key, "off").first->second;
        table.add({key, value, fileValue == value ? "" : fileValue});
    }
    return session.report(
        {{"instance", first->name},
         {"policy", toJson(*resource.policy)},
         {"file_policy", toJson(file)},
         {"differs_on", json::array(differing.begin(), differing.end())}},
        [&] {
            printLine(std::format("{} › {}, as on {}", options.service, options.name, first->name));
            table.print();
            if (!differing.empty()) {
                printLine(std::format("It differs on {}; --instance shows one.", listSome(differing)));
            }
        });
}

}  // namespace

Exit degrade(const Options& options) {
    const OverrideKey key = degradationOf(options);
    const auto terms = termsOf(options);
    Session session{options};
    if (!standsForOthers(session, options.service, key)) {
        return apply(session, options,
                     fleet::planDegrade(session.snapshot(), session.resource(options.service, key.target)), terms);
    }
    ChangePlan plan = fleet::planOverride(session.snapshot(), options.service, key, "{}");
    for (const fleet::ResourceView* resource : coveredBy(session, key)) {
        fleet::describeDegrading(plan, *resource, resource->key.name + ": ");
    }
    if (plan.effects.empty()) {
        plan.warnings.emplace_back("No degradable resource is in that tier now.");
    }
    return apply(session, options, plan, terms);
}

Exit restore(const Options& options) {
    const OverrideKey key = degradationOf(options);
    const auto terms = termsOf(options, "restored");
    Session session{options};
    const fleet::Snapshot& snapshot = session.snapshot();
    const fleet::ResourceView* resource = snapshot.find({options.service, key.target});
    ChangePlan plan;
    if (standsForOthers(session, options.service, key)) {
        plan = fleet::planOverride(snapshot, options.service, key, std::nullopt);
    } else if (resource != nullptr && resource->policy->degradable) {
        plan = fleet::planRestore(snapshot, *resource);
    } else {
        plan = planLift(session, options.service, key);
    }
    if (const std::string rest = leftDegraded(session, key, plan); !rest.empty()) {
        if (!plan.changesAnything()) {
            throw Refusal{std::format("there is no override \"{}\". {}", key.describe(), rest)};
        }
        plan.warnings.push_back(rest);
    }
    return apply(session, options, plan, terms);
}

Exit breaker(const Options& options) {
    const OverrideKey key{OverrideKind::Breaker, options.name};
    const std::string& state = options.state == "close" ? "closed" : options.state;
    if (constexpr auto states = std::to_array<std::string_view>({"open", "closed", "release", "reset"});
        std::ranges::count(states, state) == 0) {
        throw Misuse{std::format("\"{}\" is not known; {}", state, suggest(state, states))};
    }
    const auto terms = termsOf(options, state == "release" ? "released" : "");
    Session session{options};
    if (state == "release") {
        return apply(session, options, planLift(session, options.service, key), terms);
    }
    const fleet::ResourceView& resource = session.resource(options.service, options.name);
    if (state == "reset") {
        if (!resource.policy->breaker) {
            throw Refusal{std::format("\"{}\" has no breaker", options.name)};
        }
        return apply(session, options, fleet::planReset(session.snapshot(), resource), terms);
    }
    return apply(session, options,
                 fleet::planForce(session.snapshot(), resource, readArgument("", state, readForcedState)), terms);
}

Exit policy(const Options& options) {
    if (options.lift && !options.words.empty()) {
        throw Misuse{"--lift returns the whole policy to the file, so it takes no settings"};
    }
    if (!options.lift && options.words.empty() && options.meansToChange()) {
        throw Misuse{"there is nothing to change; give KEY=VALUE... or --lift"};
    }
    if (!options.lift && options.words.empty()) {
        return showPolicy(options);
    }
    const Node patch = readSettings(options.words, true, "timeout=300ms limit.rate=100/s");
    readArgument("", patch, checkPatchSpelling);
    const auto terms = termsOf(options, options.lift ? "back to the file" : "");
    Session session{options};
    return apply(session, options,
                 options.lift
                     ? planLift(session, options.service, {OverrideKind::Policy, options.name})
                     : fleet::planPolicy(session.snapshot(), session.resource(options.service, options.name), patch),
                 terms);
}

Exit unmask(const Options& options) {
    const auto terms = termsOf(options, "unmasked");
    Session session{options};
    if (std::ranges::none_of(session.answering(),
                             [](const auto* agent) { return agent->setup->cluster.has_value(); })) {
        throw Refusal{std::format("{} has no etcd, so nothing is masked; restore, or --lift, lifts an override",
                                  options.service)};
    }
    ChangePlan plan = fleet::planUnmask(session.snapshot(), options.service, options.name);
    if (plan.targets.empty() && !options.name.empty()) {
        throw Refusal{std::format("no instance has an override of its own on \"{}\"; yardctl overrides lists them",
                                  options.name)};
    }
    return apply(session, options, std::move(plan), terms);
}

Exit replay(const Options& options) {
    const auto terms = termsOf(options);
    Session session{options};
    const fleet::ResourceView& resource = session.resource(options.service, options.name);
    if (!resource.patterns.outbox) {
        throw Refusal{std::format("\"{}\" has no outbox", options.name)};
    }
    return apply(session, options, fleet::planReplay(session.snapshot(), resource), terms);
}

Exit discard(const Options& options) {
    const auto terms = termsOf(options);
    Session session{options};
    const fleet::ResourceView& resource = session.resource(options.service, options.name);

    for (const fleet::HeldLetter& held : resource.patterns.deadLetters) {
        if (held.letter.id == options.words.at(0)) {
            return apply(session, options, fleet::planDiscard(session.snapshot(), resource, held), terms);
        }
    }
    throw Refusal{
        std::format("{} is not among the oldest dead letters, which status --json lists", options.words.at(0))};
}

}  // namespace switchyard::ctl
