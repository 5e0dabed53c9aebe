#include <switchyard/config/json.h>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include <algorithm>
#include <cmath>
#include <format>

namespace switchyard {

namespace {

// A number too large for a double is read as infinity, which cannot be written back.
bool holdsInfinity(const json::value& value) {
    if (const auto* object = value.if_object()) {
        return std::ranges::any_of(*object, holdsInfinity, [](const auto& entry) -> auto& { return entry.value(); });
    }
    if (const auto* array = value.if_array()) {
        return std::ranges::any_of(*array, holdsInfinity);
    }
    return value.is_double() && std::isinf(value.get_double());
}

}  // namespace

json::value parseJson(std::string_view text, json::storage_ptr storage) {
    boost::system::error_code error;
    json::value value = json::parse(text, error, std::move(storage));
    if (error) {
        throw InvalidValue{{}, std::format("not valid JSON ({})", error.message())};
    }
    if (holdsInfinity(value)) {
        throw InvalidValue{{}, "a number is too large"};
    }
    return value;
}

std::string toText(const json::value& value) { return json::serialize(value); }

Node toNode(const json::value& value) {
    Node node{.kind = Node::Kind::Scalar};
    if (const auto* object = value.if_object()) {
        node.kind = Node::Kind::Map;
        for (const auto& entry : *object) {
            node.children.emplace_back(toNode(entry.value())).key = entry.key();
        }
    } else if (const auto* array = value.if_array()) {
        node.kind = Node::Kind::List;
        std::ranges::transform(*array, std::back_inserter(node.children), toNode);
    } else if (const auto* text = value.if_string()) {
        node.text = *text;
        node.quoted = true;
    } else if (const auto* number = value.if_double()) {
        node.text = std::format("{:.12g}", *number);
    } else if (value.is_null()) {
        node.kind = Node::Kind::Null;
    } else {
        node.text = toText(value);
    }
    return node;
}

json::value toJson(const Node& node) {
    json::value value;
    if (node.kind == Node::Kind::Map) {
        value.emplace_object();
        for (const Node& entry : node.children) {
            value.get_object()[entry.key] = toJson(entry);
        }
    } else if (node.kind == Node::Kind::List) {
        value.emplace_array();
        for (const Node& item : node.children) {
            value.get_array().push_back(toJson(item));
        }
    } else if (node.kind == Node::Kind::Scalar) {
        boost::system::error_code notJson;
        value = node.quoted ? json::value{} : json::parse(node.text, notJson);
        if (!(value.is_number() || value.is_bool()) || toNode(value).text != node.text) {
            value = node.text;
        }
    }
    return value;
}

std::vector<std::string> settingsIn(const Node& map, const std::string& prefix) {
    std::vector<std::string> settings;
    for (const Node& entry : map.children) {
        if (entry.kind == Node::Kind::Map && !entry.children.empty()) {
            std::ranges::move(settingsIn(entry, prefix + entry.key + "."), std::back_inserter(settings));
        } else {
            settings.push_back(prefix + entry.key + "=" +
                               (entry.kind == Node::Kind::Scalar ? entry.text : toText(toJson(entry))));
        }
    }
    return settings;
}

void applyMergePatch(json::value& target, const json::value& patch) {
    if (!patch.is_object()) {
        target = patch;
        return;
    }
    json::object& object = target.is_object() ? target.get_object() : target.emplace_object();
    for (const auto& entry : patch.get_object()) {
        if (entry.value().is_null()) {
            object.erase(entry.key());
        } else {
            applyMergePatch(object[entry.key()], entry.value());
        }
    }
}

}  // namespace switchyard
