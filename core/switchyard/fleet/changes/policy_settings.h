#pragma once

#include <switchyard/config/node.h>
#include <switchyard/policy/resource_policy.h>

// A policy as flat settings, such as `limit.rate` and `100/s`, for forms and command lines.
namespace switchyard::fleet {

using Settings = ByName<std::string>;

[[nodiscard]] Settings settingsOf(const ResourcePolicy& policy);

/// A value as it is typed: text, or YAML if it is `null` or begins as a list or a map does. Throws `SyntaxError`.
[[nodiscard]] Node typedValue(const std::string& text);
/// A map that has the value under a key, whose dots are its levels.
[[nodiscard]] Node nestedUnder(std::string key, Node value);

/// What that merge patch makes of a policy. Throws `InvalidValue`, with the path of the key.
[[nodiscard]] ResourcePolicy patched(const ResourcePolicy& policy, const Node& patch);

/// What a policy says for the keys that a policy override sets: `timeout=300ms, limit.rate=off`.
[[nodiscard]] std::string describeReplaced(const ResourcePolicy& file, const std::string& overrideValue);

}  // namespace switchyard::fleet
