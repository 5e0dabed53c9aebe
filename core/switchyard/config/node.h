#pragma once

#include <switchyard/policy/validate.h>

namespace switchyard {

/// A parsed YAML or JSON document that remembers where each value stood.
struct Node {
    enum class Kind : std::uint8_t { Null, Scalar, List, Map };

    Kind kind = Kind::Null;
    /// Its key, if its parent is a map.
    std::string key{};
    std::string text{};
    /// From 1. Zero where there are no lines to point at.
    int line = 0;
    std::vector<Node> children{};
    /// A scalar that was written as text, whatever it looks like.
    bool quoted = false;

    [[nodiscard]] const Node* find(std::string_view name) const;
    /// The line of the deepest part of the path that exists.
    [[nodiscard]] int lineOf(const KeyPath& path) const;
};

/// `over`, with whatever it leaves out of a map taken from `under`, at every depth.
[[nodiscard]] Node layered(const Node& under, Node over);

}  // namespace switchyard
