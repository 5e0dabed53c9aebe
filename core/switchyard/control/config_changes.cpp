#include <switchyard/control/config_changes.h>

#include <format>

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
    void freeze(const std::string& key, const Value& inForce, Value& next) {
        if (std::exchange(next, inForce) != inForce) {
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
            follow(std::format("{}.{}", section, name), entryOf(given, name), entryOf(loaded, name), entry);
            next.erase(name);
            if (entry) {
                next.emplace(name, std::move(*entry));
            }
        }
    }

    void followAgent(const AgentConfig& given, const AgentConfig& loaded, AgentConfig& next) {
        follow("agent.listen", given.listen, loaded.listen, next.listen);
        follow("agent.state_dir", given.stateDir, loaded.stateDir, next.stateDir);
        follow("agent.tls", given.tlsTerminatedElsewhere, loaded.tlsTerminatedElsewhere, next.tlsTerminatedElsewhere);
        follow("agent.tls", given.tls, loaded.tls, next.tls);
        follow("agent.audit", given.audit, loaded.audit, next.audit);
        if (given.tokens == loaded.tokens) {
            return;
        }
        ByName<TokenConfig> tokens = tokensByName(next);
        followEach("agent.tokens", tokensByName(given), tokensByName(loaded), tokens);
        next.tokens.clear();
        for (const auto& [name, token] : tokens) {
            next.tokens.push_back(token);
        }
    }

    void freezeAgent(const AgentConfig& inForce, AgentConfig& next) {
        freeze("agent.listen", inForce.listen, next.listen);
        freeze("agent.state_dir", inForce.stateDir, next.stateDir);
        freeze("agent.tls", inForce.tlsTerminatedElsewhere, next.tlsTerminatedElsewhere);
        if (!inForce.tls || !next.tls) {
            freeze("agent.tls", inForce.tls, next.tls);
        }
    }

    void freezeGateway(const GatewayConfig& inForce, GatewayConfig& next) {
        freeze("gateway.listen", inForce.listen, next.listen);
        freeze("gateway.threads", inForce.threads, next.threads);
        if (!inForce.tls || !next.tls) {
            freeze("gateway.tls", inForce.tls, next.tls);
        }
    }

private:
    static ByName<TokenConfig> tokensByName(const AgentConfig& agent) {
        ByName<TokenConfig> tokens;
        for (const TokenConfig& token : agent.tokens) {
            tokens.emplace(token.name, token);
        }
        return tokens;
    }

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

Rebased rebase(const Config& given, const Config& loaded, const Config& inForce, Config next) {
    Rebased result{std::move(next)};
    Config& config = result.config;
    Rebaser rebaser{result};
    rebaser.follow("service", given.service, loaded.service, config.service);
    rebaser.follow("instance", given.instance, loaded.instance, config.instance);
    if (given.agent && loaded.agent && config.agent) {
        rebaser.followAgent(*given.agent, *loaded.agent, *config.agent);
    } else if (!given.agent || !loaded.agent) {
        rebaser.follow("agent", given.agent, loaded.agent, config.agent);
    }
    rebaser.follow("client", given.client, loaded.client, config.client);
    rebaser.freeze("client", inForce.client, config.client);
    rebaser.follow("cluster", given.cluster, loaded.cluster, config.cluster);
    rebaser.freeze("cluster", inForce.cluster, config.cluster);
    rebaser.freeze("service", inForce.service, config.service);
    rebaser.freeze("instance", inForce.instance, config.instance);
    if (inForce.agent && config.agent) {
        rebaser.freezeAgent(*inForce.agent, *config.agent);
    } else {
        rebaser.freeze("agent", inForce.agent, config.agent);
    }
    rebaser.follow("gateway", given.gateway, loaded.gateway, config.gateway);
    if (inForce.gateway && config.gateway) {
        rebaser.freezeGateway(*inForce.gateway, *config.gateway);
    }
    rebaser.follow("alerts.webhook", given.alerts.webhooks, loaded.alerts.webhooks, config.alerts.webhooks);
    rebaser.follow("alerts.alertmanager", given.alerts.alertmanagers, loaded.alerts.alertmanagers,
                   config.alerts.alertmanagers);
    rebaser.followEach("alerts.labels", given.alerts.labels, loaded.alerts.labels, config.alerts.labels);
    rebaser.follow("defaults", given.policies.defaults, loaded.policies.defaults, config.policies.defaults);
    rebaser.followEach("resources", given.policies.resources, loaded.policies.resources, config.policies.resources);
    rebaser.followEach("routes", given.policies.routes, loaded.policies.routes, config.policies.routes);
    result.needRestart.erase(std::ranges::unique(result.needRestart).begin(), result.needRestart.end());
    return result;
}

bool lacksPartOf(const Node& before, const Node& next) {
    if (before.kind == Node::Kind::List) {
        return before.key != "tokens" && before.children.size() >= next.children.size() &&
               !std::ranges::equal(before.children, next.children, std::not_fn(lacksPartOf));
    }
    std::map<std::string_view, const Node*> entries;
    for (const Node& entry : next.children) {
        entries.emplace(entry.key, &entry);
    }
    return std::ranges::any_of(before.children, [&entries](const Node& entry) {
        const auto same = entries.find(entry.key);
        return same == entries.end() || lacksPartOf(entry, *same->second);
    });
}

Protections protectionsOf(const Config& config) {
    Protections all;
    addPatternsOf(all, {}, config.policies.defaults);
    for (const auto& [name, policy] : config.policies.resources) {
        addPatternsOf(all, name, policy);
        if (policy != config.policies.defaults) {
            all.emplace(name, "resources." + name);
        }
    }
    for (const auto& [name, route] : config.policies.routes) {
        all.emplace("", "routes." + name);
        for (const GroupPolicy& group : route.groups) {
            all.emplace("", std::format("routes.{}.groups.{}", name, group.name));
            if (group.pinned) {
                all.emplace("", std::format("routes.{}.groups.{}.pinned", name, group.name));
            }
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
        if (config.policies.resources.contains(protection.resource)) {
            present.emplace(protection.resource, "resources." + protection.resource);
        } else {
            addPatternsOf(present, protection.resource, config.policies.defaults);
        }
    }
    std::erase_if(wanted, [&](const Protection& protection) { return present.contains(protection); });
    return wanted;
}

}  // namespace switchyard
