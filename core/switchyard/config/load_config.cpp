#include <switchyard/config/load_config.h>

#include <switchyard/config/cluster_reader.h>
#include <switchyard/config/document.h>
#include <switchyard/config/gateway_reader.h>
#include <switchyard/config/listen_reader.h>
#include <switchyard/config/policy_reader.h>

namespace switchyard {
namespace {

void readTls(AgentConfig& agent, const Field& field, const std::filesystem::path& folder) {
    if (field.node().kind == Node::Kind::Map) {
        agent.tls = readTlsFiles(field, folder);
    } else if (field.node().text == "terminated_elsewhere") {
        agent.tlsTerminatedElsewhere = true;
    } else {
        field.refuse("write tls: {cert: FILE, key: FILE}, or tls: terminated_elsewhere");
    }
}

AuditRetention readRetention(const Field& field) {
    AuditRetention audit;
    field.readKeys(
        {{"keep", into(audit.keep, &Field::duration)}, {"max_changes", into(audit.maxChanges, &Field::smallInteger)}});
    return audit;
}

ClientConfig readClient(const Field& field, const std::filesystem::path& folder) {
    ClientConfig client;
    field.readKeys({{"ca_file", intoPath(client.caFile, folder)},
                    {"cert", intoPath(client.cert, folder)},
                    {"key", intoPath(client.key, folder)},
                    {"connect_timeout", into(client.connectTimeout, &Field::duration)},
                    {"timeout", into(client.timeout, &Field::duration)},
                    {"max_body", into(client.maxBody, &Field::bytes)}});
    return client;
}

AlertsConfig readAlerts(const Field& field, const std::filesystem::path& folder) {
    const auto receivers = [&folder](const Field& list) {
        std::vector<ReceiverConfig> all;
        for (const Field& item : list.node().kind == Node::Kind::Map ? std::vector{list} : list.items()) {
            ReceiverConfig& receiver = all.emplace_back();
            if (item.node().kind == Node::Kind::Scalar) {
                receiver.url = item.text();
                continue;
            }
            item.readKeys({{"url", into(receiver.url, &Field::text)},
                           {"url_env", into(receiver.urlEnv, &Field::text)},
                           {"token_env", into(receiver.tokenEnv, &Field::text)},
                           {"token_file", intoPath(receiver.tokenFile, folder)},
                           {"ca_file", intoPath(receiver.caFile, folder)}});
        }
        return all;
    };
    AlertsConfig alerts;
    field.readKeys({{"webhook", into(alerts.webhooks, receivers)},
                    {"alertmanager", into(alerts.alertmanagers, receivers)},
                    {"labels", into(alerts.labels, byName(&Field::text))}});
    return alerts;
}

AgentConfig readAgent(const Field& field, const std::filesystem::path& folder) {
    const auto tokens = [&](const Field& list) {
        std::vector<TokenConfig> all;
        for (const Field& item : list.items()) {
            TokenConfig& token = all.emplace_back();
            item.readKeys({{"name", into(token.name, &Field::text), true},
                           {"role", into(token.role, &Field::choice<Role>), true},
                           {"env", into(token.env, &Field::text)},
                           {"file", intoPath(token.file, folder)},
                           {"sha256", into(token.sha256, &Field::text)}});
        }
        return all;
    };
    AgentConfig agent;
    if (field.node().kind == Node::Kind::Scalar && field.boolean()) {
        return agent;
    }
    field.readKeys({{"listen", intoListen(agent.listen)},
                    {"tls", [&](const Field& value) { readTls(agent, value, folder); }},
                    {"state_dir", intoPath(agent.stateDir, folder)},
                    {"tokens", into(agent.tokens, tokens)},
                    {"audit", into(agent.audit, readRetention)}});
    return agent;
}

/// Done on the tree, so that an error in an inherited value points at the line under `defaults`.
void spreadDefaults(Node& root) {
    const Node* defaults = root.find("defaults");
    const auto resources = std::ranges::find(root.children, "resources", &Node::key);
    if (defaults == nullptr || resources == root.children.end()) {
        return;
    }
    for (Node& resource : resources->children) {
        resource.kind = resource.kind == Node::Kind::Null ? Node::Kind::Map : resource.kind;
        resource = layered(*defaults, std::move(resource));
    }
}

Config readConfig(const Field& root, const std::filesystem::path& folder) {
    Config config;
    root.readKeys({{"service", into(config.service, &Field::text), true},
                   {"instance", into(config.instance, &Field::text)},
                   {"agent", intoUnlessOff(config.agent, [&](const Field& field) { return readAgent(field, folder); })},
                   {"alerts", [&](const Field& field) { config.alerts = readAlerts(field, folder); }},
                   {"client", [&](const Field& field) { config.client = readClient(field, folder); }},
                   {"cluster", [&](const Field& field) { config.cluster = readCluster(field, folder); }},
                   {"defaults", into(config.policies.defaults, readResourcePolicy)},
                   {"resources", into(config.policies.resources, byName(readResourcePolicy))},
                   {"routes", into(config.policies.routes, byName(readRoutePolicy))},
                   {"gateway", [&](const Field& field) { config.gateway = readGateway(field, folder); }}});
    validate(config);
    return config;
}

}  // namespace

Config parseConfig(std::string_view text, const std::filesystem::path& origin) {
    Config config;
    readDocument(text, origin, [&](Node& root) {
        if (root.kind == Node::Kind::Null) {
            throw InvalidValue{{}, "the config is empty; it needs at least \"service: NAME\""};
        }
        spreadDefaults(root);
        config = readConfig(Field{root}, std::filesystem::absolute(origin).parent_path());
    });
    return config;
}

Config loadConfig(const std::filesystem::path& file) {
    std::string text = readDocumentFile(file);
    Config config = parseConfig(text, file);
    // A pipe cannot be read twice.
    if (std::error_code error; std::filesystem::is_regular_file(file, error)) {
        config.origin = {std::filesystem::absolute(file), std::move(text)};
    }
    return config;
}

}  // namespace switchyard
