#include <switchyard/fleet/changes/policy_settings.h>

#include <switchyard/base/text.h>
#include <switchyard/config/policy_reader.h>
#include <switchyard/config/policy_writer.h>
#include <switchyard/config/yaml.h>
#include <switchyard/protocol/json_reading.h>

namespace switchyard::fleet {
namespace {

Settings flattened(const json::value& tree) {
    Settings settings;
    for (const std::string& setting : settingsIn(toNode(tree))) {
        settings.emplace(setting.substr(0, setting.find('=')), setting.substr(setting.find('=') + 1));
    }
    return settings;
}

}  // namespace

Settings settingsOf(const ResourcePolicy& policy) { return flattened(toJson(policy)); }

Node typedValue(const std::string& text) {
    return text == "null" || text.starts_with('[') || text.starts_with('{')
               ? parseYaml(text)
               : Node{.kind = Node::Kind::Scalar, .text = text};
}

Node nestedUnder(std::string key, Node value) {
    for (bool outermost = false; !outermost;) {
        const std::size_t dot = key.rfind('.');
        outermost = dot == std::string::npos;
        value.key = key.substr(dot + 1);
        key.resize(outermost ? 0 : dot);
        value = {.kind = Node::Kind::Map, .children = {std::move(value)}};
    }
    return value;
}

ResourcePolicy patched(const ResourcePolicy& policy, const Node& patch) {
    json::value whole = toJson(policy);
    applyMergePatch(whole, toJson(patch));
    ResourcePolicy result = readResourcePolicy(Field{toNode(whole)});
    validate(result);
    return result;
}

std::string describeReplaced(const ResourcePolicy& file, const std::string& overrideValue) {
    const Settings inFile = settingsOf(file);
    std::vector<std::string> parts;
    for (const auto& [key, value] : flattened(wire::member(parseJson(overrideValue), "policy"))) {
        const auto same = inFile.lower_bound(key);
        const bool isPattern = same != inFile.end() && same->first.starts_with(key + ".");
        const std::string otherwise = isPattern ? "on" : "off";
        parts.push_back(key + "=" + (inFile.contains(key) ? same->second : otherwise));
    }
    return joinedBy(parts, ", ");
}

}  // namespace switchyard::fleet
