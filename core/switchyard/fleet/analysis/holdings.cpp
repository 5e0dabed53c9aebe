#include <switchyard/fleet/analysis/holdings.h>

#include <switchyard/base/text.h>
#include <switchyard/fleet/changes/policy_settings.h>
#include <switchyard/fleet/words.h>
#include <switchyard/protocol/resolve.h>

#include <ranges>

namespace switchyard::fleet {
namespace {

using Agents = std::vector<const AgentView*>;

/// Instances mostly have the same texts, and reading one means parsing it.
class ValueWords {
public:
    const std::string& of(const std::string& value) {
        const auto known = words_.find(value);
        return (known != words_.end() ? known : words_.emplace(value, valueInWords(value)).first)->second;
    }

private:
    ByName<std::string> words_;
};

ByName<Agents> byService(const Agents& agents) {
    ByName<Agents> services;
    for (const AgentView* agent : agents) {
        services[agent->identity.service].push_back(agent);
    }
    return services;
}

Duration withinReason(std::chrono::milliseconds span) {
    return std::clamp<std::chrono::milliseconds>(span, {}, std::chrono::days{36'600});
}

/// By a person, and not by its expiry.
bool wasLiftedAfter(const Events& events, const Drift& drift, const Override& entry) {
    const WallTime setAt = entry.createdAt - drift.model->skew;
    for (const EventPtr& event : std::views::reverse(events)) {
        if (event->time <= setAt) {
            break;
        }
        const auto lifts = [&](const Step& step) {
            return step.key == drift.key && !step.after && step.before &&
                   step.before->expiresAt.value_or(WallTime::max()) > event->change->time;
        };
        if (event->change && event->service == drift.service && std::ranges::any_of(event->change->steps, lifts)) {
            return true;
        }
    }
    return false;
}

std::optional<Drift> driftOf(const OverrideKey& key, const Agents& peers, const Events& events, ValueWords& words) {
    const auto entryOn = [&key](const AgentView* agent) { return uppermost(*agent, key); };
    const auto hasOwn = [&key](const AgentView* agent) { return agent->setup->find(key, Scope::Instance) != nullptr; };
    const AgentView* model = std::ranges::max(peers, {}, [&](const AgentView* agent) {
        return entryOn(agent) == nullptr ? WallTime::min() : entryOn(agent)->createdAt - agent->skew;
    });
    const Override& latest = *entryOn(model);
    // Instances do not all see an expiry at the same instant.
    if (latest.expiresAt && *latest.expiresAt - model->time < std::chrono::seconds{5}) {
        return std::nullopt;
    }
    Drift drift{model->identity.service, key, model};
    std::ranges::copy_if(peers, std::back_inserter(drift.behind), [&](const AgentView* agent) {
        const Override* own = entryOn(agent);
        if (latest.scope == Scope::Service && !hasOwn(agent)) {
            return false;
        }
        return own == nullptr ? latest.value != exemptValue
                              : own->value != latest.value && words.of(own->value) != words.of(latest.value);
    });
    if (drift.behind.empty()) {
        return std::nullopt;
    }
    if (latest.scope == Scope::Instance && wasLiftedAfter(events, drift, latest)) {
        drift.model = nullptr;
        drift.behind.clear();
        std::ranges::copy_if(peers, std::back_inserter(drift.behind), hasOwn);
    }
    return drift;
}

void noteOthers(Holding& holding, const Agents& peers) {
    holding.peers = static_cast<int>(peers.size());
    const bool isShared = holding.entry->scope == Scope::Service;
    for (const AgentView* agent : peers) {
        if (isShared ? agent->setup->find(holding.key, Scope::Service) == nullptr
                     : uppermost(*agent, holding.key) == nullptr && holding.entry->value != exemptValue) {
            holding.missing.push_back(agent->name());
        }
    }
    for (const AgentView* agent : holding.agents) {
        if (isShared && agent->setup->masked.contains(holding.key)) {
            holding.maskedOn.push_back(agent->name());
        }
    }
}

}  // namespace

const Override* uppermost(const AgentView& agent, const OverrideKey& key) {
    const Override* own = agent.setup->find(key, Scope::Instance);
    return own != nullptr ? own : agent.setup->find(key, Scope::Service);
}

Duration Holding::age() const { return withinReason(agents.front()->time - entry->createdAt); }

std::optional<Duration> Holding::timeLeft() const {
    const std::optional<WallTime>& end = entry->expiresAt;
    return end ? std::optional{withinReason(*end - agents.front()->time)} : std::nullopt;
}

std::string Holding::fileValue() const {
    const Setup& setup = *agents.front()->setup;
    if (const auto weights = setup.fileWeights.find(key.target);
        key.kind == OverrideKind::Route && weights != setup.fileWeights.end()) {
        return describe(weights->second);
    }
    const auto policy = setup.filePolicies.find(key.target);
    return key.kind == OverrideKind::Policy && policy != setup.filePolicies.end()
               ? describeReplaced(policy->second, entry->value)
               : "";
}

Agents answeringAgents(const Snapshot& snapshot) {
    Agents agents;
    for (const AgentView& agent : snapshot.agents) {
        if (agent.health == Health::Live) {
            agents.push_back(&agent);
        }
    }
    return agents;
}

std::vector<Holding> holdingsOf(const Agents& agents) {
    using Text = std::string_view;
    using Likeness = std::tuple<OverrideKey, Scope, Text, Text, Text, Text, bool, bool>;
    ValueWords words;
    std::vector<Holding> holdings;
    for (const auto& [service, peers] : byService(agents)) {
        std::map<Likeness, Holding> alike;
        for (const AgentView* agent : peers) {
            for (const auto& [key, entry] : agent->setup->everyEntry()) {
                const auto misfit = agent->setup->inactive.find(key);
                const Text inactive = misfit == agent->setup->inactive.end() || uppermost(*agent, key) != &entry
                                          ? Text{}
                                          : misfit->second;
                const std::string& value = words.of(entry.value);
                const Likeness likeness{key,
                                        entry.scope,
                                        value,
                                        entry.author,
                                        entry.reason,
                                        inactive,
                                        entry.memoryOnly,
                                        entry.expiresAt.has_value()};
                alike.try_emplace(likeness, Holding{service, key, value, &entry, {}, std::string{inactive}})
                    .first->second.agents.push_back(agent);
            }
        }
        for (auto& [likeness, holding] : alike) {
            noteOthers(holding, peers);
            holdings.push_back(std::move(holding));
        }
    }
    return holdings;
}

std::vector<Drift> driftsOf(const Snapshot& snapshot) {
    ValueWords words;
    std::vector<Drift> drifts;
    for (const auto& [service, peers] : byService(answeringAgents(snapshot))) {
        std::set<OverrideKey> keys;
        for (const AgentView* agent : peers) {
            for (const auto& [key, entry] : agent->setup->everyEntry()) {
                if (entry.scope == Scope::Instance && !agent->setup->inactive.contains(key)) {
                    keys.insert(key);
                }
            }
        }
        for (const OverrideKey& key : keys) {
            if (auto drift = driftOf(key, peers, *snapshot.events, words)) {
                drifts.push_back(std::move(*drift));
            }
        }
    }
    return drifts;
}

std::string describeDrifts(const std::vector<Drift>& drifts) {
    std::set<std::string> instances;
    std::set<std::string> overrides;
    bool onlyLacking = true;
    for (const Drift& drift : drifts) {
        overrides.insert(drift.key.describe());
        for (const AgentView* agent : drift.behind) {
            instances.insert(agent->name());
            onlyLacking = onlyLacking && uppermost(*agent, drift.key) == nullptr;
        }
    }
    const auto some = [](const std::set<std::string>& names) {
        return listSome(std::vector<std::string>{names.begin(), names.end()});
    };
    return onlyLacking
               ? Words::say("Overrides that its peers have are missing on {}: {}.", some(instances), some(overrides))
               : Words::say("The latest change has not reached {}: {}.", some(instances), some(overrides));
}

}  // namespace switchyard::fleet
