#include "arguments.h"

#include <switchyard/config/yaml.h>
#include <switchyard/fleet/changes/policy_settings.h>

#include <format>

namespace switchyard::ctl {
namespace {

Node valueOf(const std::string& key, const std::string& text) {
    try {
        return fleet::typedValue(text);
    } catch (const SyntaxError& error) {
        throw Misuse{std::format("{}: {}", key, error.what())};
    }
}

}  // namespace

Node readSettings(const std::vector<std::string>& words, bool nested, std::string_view example) {
    Node all{.kind = Node::Kind::Map};
    std::vector<std::string> keys;
    for (const std::string& word : words) {
        const std::size_t equals = word.find('=');
        if (equals == 0 || equals == std::string::npos) {
            throw Misuse{std::format("expected settings such as {}, not \"{}\"", example, word)};
        }
        const std::string key = word.substr(0, equals);
        for (const std::string& earlier : keys) {
            if (earlier == key || (nested && (earlier.starts_with(key + ".") || key.starts_with(earlier + ".")))) {
                throw Misuse{std::format("{} is given twice", key)};
            }
        }
        keys.push_back(key);
        Node node = valueOf(key, word.substr(equals + 1));
        node.key = key;
        all = layered(nested ? fleet::nestedUnder(key, node) : Node{.kind = Node::Kind::Map, .children = {node}},
                      std::move(all));
    }
    return all;
}

}  // namespace switchyard::ctl
