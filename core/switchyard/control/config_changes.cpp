#include <switchyard/control/config_changes.h>

#include <fmt/format.h>

namespace switchyard {
namespace {

class Rebaser {
public:
    explicit Rebaser(Rebased& result) : result_{&result} {}

    template <class Value>
    void follow(const std::string& key, const Value& given, const Value& loaded, Value& next) {
        if (given != loaded) {
            if (next != loaded && next != given) {
                result_->setInCode.push_back(key);
            }
            next = given;
        }
    }

    template <class Value>
    void freeze(const std::string& key, const Value& given, const Value& loaded, Value& next) {
        follow(key, given, loaded, next);
        if (std::exchange(next, given) != given) {
            result_->needRestart.push_back(key);
        }
    }

    template <class Value>
    void followEach(std::string_view section, const ByName<Value>& given, const ByName<Value>& loaded,
                    ByName<Value>& next) {
        const auto entryOf = [](const ByName<Value>& map, const std::string& name) {
            const auto found = map.find(name);
            return found == map.end() ? std::nullopt : std::optional{found->second};
        };
        ByName<Value> either = given;
        either.insert(loaded.begin(), loaded.end());
        for (const auto& [name, value] : either) {
            std::optional<Value> entry = entryOf(next, name);
            follow(fmt::format("{}.{}", section, name), entryOf(given, name), entryOf(loaded, name), entry);
            next.erase(name);
            if (entry) {
                next.emplace(name, std::move(*entry));
            }
        }
    }

    void followAgent(const AgentConfig& given, const AgentConfig& loaded, AgentConfig& next) {
        freeze("agent.listen", given.listen, loaded.listen, next.listen);
        freeze("agent.state_dir", given.stateDir, loaded.stateDir, next.stateDir);
        freeze("agent.tls", given.tlsTerminatedElsewhere, loaded.tlsTerminatedElsewhere, next.tlsTerminatedElsewhere);
        if (given.tls && next.tls) {
            follow("agent.tls", given.tls, loaded.tls, next.tls);
        } else {
            freeze("agent.tls", given.tls, loaded.tls, next.tls);
        }
        follow("agent.tokens", given.tokens, loaded.tokens, next.tokens);
        follow("agent.audit", given.audit, loaded.audit, next.audit);
    }

private:
    Rebased* result_;
};

void addPatternsOf(Protections& all, const std::string& resource, const ResourcePolicy& policy) {
    const std::string prefix = resource.empty() ? "defaults." : "resources." + resource + ".";
    for (const auto& [present, key] : {std::pair{policy.timeout.has_value(), "timeout"},
                                       {policy.limit.has_value(), "limit"},
                                       {policy.bulkhead.has_value(), "bulkhead"},
                                       {policy.breaker.has_value(), "breaker"},
                                       {policy.retry.has_value(), "retry"},
                                       {policy.stepAside.has_value(), "step_aside"},
                                       {!policy.degradable, "degradable"}}) {
        if (present) {
            all.emplace(resource, prefix + key);
        }
    }
}

}  // namespace

Rebased rebase(const Config& given, const Config& loaded, Config next) {
    Rebased result{std::move(next)};
    Config& config = result.config;
    Rebaser rebaser{result};
    rebaser.freeze("service", given.service, loaded.service, config.service);
    rebaser.freeze("instance", given.instance, loaded.instance, config.instance);
    if (given.agent && config.agent) {
        rebaser.followAgent(*given.agent, loaded.agent.value_or(AgentConfig{}), *config.agent);
    } else {
        rebaser.freeze("agent", given.agent, loaded.agent, config.agent);
    }
    rebaser.follow("alerts", given.alerts, loaded.alerts, config.alerts);
    rebaser.follow("defaults", given.policies.defaults, loaded.policies.defaults, config.policies.defaults);
    rebaser.followEach("resources", given.policies.resources, loaded.policies.resources, config.policies.resources);
    rebaser.followEach("routes", given.policies.routes, loaded.policies.routes, config.policies.routes);
    result.needRestart.erase(std::ranges::unique(result.needRestart).begin(), result.needRestart.end());
    return result;
}

Protections protectionsOf(const Config& config) {
    Protections all;
    addPatternsOf(all, {}, config.policies.defaults);
    for (const auto& [name, policy] : config.policies.resources) {
        addPatternsOf(all, name, policy);
    }
    for (const auto& [name, route] : config.policies.routes) {
        all.emplace("", "routes." + name);
        for (const GroupPolicy& group : route.groups) {
            all.emplace("", fmt::format("routes.{}.groups.{}", name, group.name));
        }
    }
    const AgentConfig agent = config.agent.value_or(AgentConfig{});
    for (const auto& [present, key] : {std::pair{!agent.tokens.empty(), "agent.tokens"},
                                       {agent.tls && !agent.tls->clientCa.empty(), "agent.tls.client_ca"},
                                       {!config.alerts.webhooks.empty(), "alerts.webhook"},
                                       {!config.alerts.alertmanagers.empty(), "alerts.alertmanager"}}) {
        if (present) {
            all.emplace("", key);
        }
    }
    return all;
}

Protections missingFrom(const Config& config, Protections wanted) {
    Protections present = protectionsOf(config);
    for (const Protection& protection : wanted) {
        if (!config.policies.resources.contains(protection.resource)) {
            addPatternsOf(present, protection.resource, config.policies.defaults);
        }
    }
    std::erase_if(wanted, [&](const Protection& protection) { return present.contains(protection); });
    return wanted;
}

}  // namespace switchyard
