#include <switchyard/config/json.h>

#include <fmt/format.h>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

namespace switchyard {

json::value parseJson(std::string_view text, json::storage_ptr storage) {
    boost::system::error_code error;
    json::value value = json::parse(text, error, std::move(storage));
    if (error) {
        throw InvalidValue{{}, fmt::format("not valid JSON ({})", error.message())};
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
    } else if (const auto* number = value.if_double()) {
        node.text = fmt::format("{:.12g}", *number);
    } else if (value.is_null()) {
        node.kind = Node::Kind::Null;
    } else {
        node.text = toText(value);
    }
    return node;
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
