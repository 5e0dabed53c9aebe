#include <switchyard/config/load_config.h>

#include <switchyard/base/text.h>
#include <switchyard/config/policy_reader.h>
#include <switchyard/config/yaml.h>

#include <fmt/format.h>

#include <charconv>
#include <fstream>

namespace switchyard {
namespace {

ListenAddress readListen(const Field& field) {
    const std::string_view text = field.text();
    const std::size_t colon = text.rfind(':');
    std::string_view host = text.substr(0, colon);
    if (host.starts_with('[') && host.ends_with(']')) {
        host = host.substr(1, host.size() - 2);
    }
    ListenAddress address{.host = std::string{host}};
    const auto [end, error] = std::from_chars(text.begin() + (colon + 1), text.end(), address.port);
    if (colon == std::string_view::npos || error != std::errc{} || end != text.end()) {
        field.refuse(
            fmt::format("expected an address and a port up to 65535, such as 127.0.0.1:7700, not \"{}\"", text));
    }
    return address;
}

AgentConfig readAgent(const Field& field, const std::filesystem::path& folder) {
    const auto path = [&folder](const Field& value) { return folder / value.text(); };
    const auto tls = [&](const Field& value) {
        TlsConfig files;
        value.readKeys({{"cert", into(files.cert, path), true}, {"key", into(files.key, path), true}});
        return files;
    };
    const auto tokens = [&](const Field& list) {
        std::vector<TokenConfig> all;
        for (const Field& item : list.items()) {
            TokenConfig& token = all.emplace_back();
            item.readKeys({{"name", into(token.name, &Field::text), true},
                           {"role", into(token.role, &Field::choice<Role>), true},
                           {"env", into(token.env, &Field::text)},
                           {"file", into(token.file, path)},
                           {"sha256", into(token.sha256, &Field::text)}});
        }
        return all;
    };
    AgentConfig agent;
    if (field.node().kind == Node::Kind::Scalar && field.boolean()) {
        return agent;
    }
    field.readKeys({{"listen", into(agent.listen, readListen)},
                    {"tls", into(agent.tls, tls)},
                    {"state_dir", into(agent.stateDir, path)},
                    {"tokens", into(agent.tokens, tokens)}});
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
                   {"defaults", into(config.policies.defaults, readResourcePolicy)},
                   {"resources", into(config.policies.resources, byName(readResourcePolicy))},
                   {"routes", into(config.policies.routes, byName(readRoutePolicy))},
                   {"gateway", [](const Field& /*forAnotherProgram*/) {}}});
    validate(config);
    return config;
}

}  // namespace

Config parseConfig(std::string_view text, const std::filesystem::path& origin) {
    const auto errorAt = [&origin](int line, std::string_view problem) {
        return ConfigError{printable(fmt::format("{}:{}: {}", origin.string(), std::max(line, 1), problem))};
    };
    Node root;
    try {
        root = parseYaml(text);
        if (root.kind == Node::Kind::Null) {
            throw SyntaxError{1, "the config is empty; it needs at least \"service: NAME\""};
        }
        spreadDefaults(root);
        return readConfig(Field{root}, std::filesystem::absolute(origin).parent_path());
    } catch (const SyntaxError& error) {
        throw errorAt(error.line, error.what());
    } catch (const InvalidValue& error) {
        throw errorAt(root.lineOf(error.path()), error.what());
    }
}

Config loadConfig(const std::filesystem::path& file) {
    constexpr std::uintmax_t largest = 16 << 20;
    std::error_code error;
    if (std::filesystem::is_directory(file, error) ||
        (std::filesystem::is_regular_file(file, error) && std::filesystem::file_size(file) > largest)) {
        throw ConfigError{fmt::format("{}: expected a file of at most 16 MiB", file.string())};
    }
    std::ifstream input{file, std::ios::binary};
    if (!input) {
        throw ConfigError{fmt::format("{}: cannot be read: {}", file.string(), std::generic_category().message(errno))};
    }
    return parseConfig(std::string{std::istreambuf_iterator<char>{input}, {}}, file);
}

}  // namespace switchyard
