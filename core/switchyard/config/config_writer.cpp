#include <switchyard/config/config_writer.h>

#include <switchyard/config/pattern_writer.h>
#include <switchyard/config/policy_reader.h>
#include <switchyard/config/policy_writer.h>

#include <yaml-cpp/emitter.h>

namespace switchyard {
namespace {

using IsSame = std::function<bool()>;

/// Takes out each key without which `isSame` still holds, and keeps the order of the rest.
void dropNeedless(json::object& map, const IsSame& isSame) {
    std::vector<std::string> keys;
    for (const auto& entry : map) {
        keys.emplace_back(entry.key());
    }
    json::object kept;
    for (const std::string& key : keys) {
        json::value value = std::move(map[key]);
        map.erase(key);
        // A size is worth stating even where it is the usual one.
        if (!isSame() || ((key == "concurrency" || key == "threads") && value.is_number())) {
            json::value& needed = map[key] = std::move(value);
            if (needed.is_object()) {
                dropNeedless(needed.get_object(), isSame);
            }
            kept[key] = needed;
        }
    }
    map = std::move(kept);
}

/// Spells out what the policy's writer leaves unsaid, wherever it would be inherited otherwise.
void countermand(json::object& own, const json::object& inherited) {
    const json::object unsaid{
        {"calls", ""},
        {"when_degraded", ""},
        {"cache", toJson(CachePolicy{})},
        {"outbox", toJson(OutboxPolicy{})},
        {"slow_call_rate", std::to_string(BreakerPolicy{}.slowCallRate.value_or(Percent{}).tenths / 10) + "%"}};
    for (const auto& entry : inherited) {
        if (!own.contains(entry.key())) {
            own[entry.key()] = unsaid.contains(entry.key()) ? unsaid.at(entry.key()) : "off";
        } else if (own[entry.key()].is_object() && entry.value().is_object()) {
            countermand(own[entry.key()].get_object(), entry.value().get_object());
        }
    }
}

json::object compact(const ResourcePolicy& policy, const json::object& defaults) {
    json::value own = toJson(policy);
    countermand(own.get_object(), defaults);
    const Node inherited = toNode(defaults);
    dropNeedless(own.get_object(), [&] {
        try {
            const Node tree = layered(inherited, toNode(own));
            return readResourcePolicy(Field{tree}) == policy;
        } catch (const InvalidValue&) {
            return false;
        }
    });
    return own.get_object();
}

json::object compact(const RoutePolicy& route) {
    json::object object = toJson(route);
    const json::object usual = toJson(RoutePolicy{});
    const auto without = [](const json::object& map, const json::object& needless) {
        json::object rest;
        for (const auto& entry : map) {
            if (!needless.contains(entry.key()) || needless.at(entry.key()) != entry.value()) {
                rest.insert(entry);
            }
        }
        return rest;
    };
    for (json::value& group : object["groups"].get_array()) {
        group = without(group.get_object(), {{"match", json::object{}}, {"pinned", false}});
    }
    return without(object, usual);
}

bool fitsOnALine(const json::value& value) {
    constexpr std::size_t longest = 100;
    return toText(value).size() <= longest;
}

void emitYaml(YAML::Emitter& out, const json::value& value, int depth) {
    if (value.is_structured() && ((depth >= 2 && fitsOnALine(value)) || toText(value).size() == 2)) {
        out << YAML::Flow;
    }
    if (const json::object* map = value.if_object()) {
        out << YAML::BeginMap;
        for (const auto& entry : *map) {
            emitYaml(out << YAML::Key << std::string{entry.key()} << YAML::Value, entry.value(), depth + 1);
        }
        out << YAML::EndMap;
    } else if (const json::array* list = value.if_array()) {
        out << YAML::BeginSeq;
        for (const json::value& item : *list) {
            emitYaml(out, item, depth + 1);
        }
        out << YAML::EndSeq;
    } else if (value.is_null()) {
        out << YAML::Null;
    } else if (const Node scalar = toNode(value);
               scalar.quoted &&
               (scalar.text.contains(':') || scalar.text.find_first_not_of("0123456789+-._") == std::string::npos ||
                scalar.text == "true" || scalar.text == "false")) {
        // Other readers of YAML would take it for something else.
        out << YAML::DoubleQuoted << scalar.text;
    } else {
        out << scalar.text;
    }
}

}  // namespace

void putPolicies(json::object& config, const Policies& policies) {
    const json::object defaults = compact(policies.defaults, {});
    json::object resources;
    ByName<json::object> written;
    for (const auto& [name, policy] : policies.resources) {
        const auto [same, isNew] = written.try_emplace(toText(toJson(policy)));
        if (isNew) {
            same->second = compact(policy, defaults);
        }
        resources[name] = same->second;
    }
    json::object routes;
    for (const auto& [name, route] : policies.routes) {
        routes[name] = compact(route);
    }
    for (const auto& [key, section] : {std::pair<std::string_view, const json::object*>{"defaults", &defaults},
                                       {"resources", &resources},
                                       {"routes", &routes}}) {
        if (!section->empty() || config.contains(key)) {
            config[key] = *section;
        }
    }
}

std::string toYaml(const json::value& value) {
    YAML::Emitter out;
    emitYaml(out, value, 0);
    return std::string{out.c_str()} + "\n";
}

}  // namespace switchyard
