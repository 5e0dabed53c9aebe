#pragma once

#include <switchyard/config/json.h>

namespace switchyard {

/// Sets `defaults`, `resources` and `routes` in a config's tree, with only the keys that make a difference.
void putPolicies(json::object& config, const Policies& policies);

/// Short maps and lists of scalars go on one line.
[[nodiscard]] std::string toYaml(const json::value& value);

}  // namespace switchyard
