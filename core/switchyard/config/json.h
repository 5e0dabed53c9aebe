#pragma once

#include <switchyard/config/node.h>

#include <boost/json/value.hpp>

namespace switchyard {

namespace json = boost::json;

/// Throws `InvalidValue`.
[[nodiscard]] json::value parseJson(std::string_view text, json::storage_ptr storage = {});
[[nodiscard]] std::string toText(const json::value& value);

[[nodiscard]] Node toNode(const json::value& value);

/// An unquoted scalar that JSON spells the same way becomes a number or a boolean.
[[nodiscard]] json::value toJson(const Node& node);

/// Each value of a map at any depth, as in `limit.rate=100/s`.
[[nodiscard]] std::vector<std::string> settingsIn(const Node& map, const std::string& prefix = {});

/// RFC 7396.
void applyMergePatch(json::value& target, const json::value& patch);

}  // namespace switchyard
