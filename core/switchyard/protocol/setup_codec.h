#pragma once

#include <switchyard/config/field.h>
#include <switchyard/config/json.h>
#include <switchyard/protocol/status.h>

namespace switchyard::wire {

/// As `routes` and `overrides`.
void putSetup(json::object& root, const Setup& setup);
[[nodiscard]] Setup setupFrom(const json::value& root);

/// Runs a reader of policies on part of a reply, skipping what it does not know.
template <class Read>
[[nodiscard]] auto readLeniently(const json::value& value, Read read) {
    const Node tree = toNode(value);
    return read(Field{tree, {}, Field::Unknown::Skip});
}

}  // namespace switchyard::wire
