#pragma once

#include "terminal.h"

#include <switchyard/config/field.h>

namespace switchyard::ctl {

/// Reads a value of the command line as the config file would. Throws `Misuse`.
template <class Read>
auto readArgument(const std::string& name, const Node& value, Read read) {
    try {
        return std::invoke(read, Field{value, name.empty() ? KeyPath{} : KeyPath{name}});
    } catch (const InvalidValue& error) {
        throw Misuse{error.what()};
    }
}

template <class Read>
auto readArgument(const std::string& name, const std::string& text, Read read) {
    return readArgument(name, Node{.kind = Node::Kind::Scalar, .text = text}, read);
}

/// `KEY=VALUE` words as one map. With `nested`, `a.b=1` is `{a: {b: 1}}`, and a value may be `null`, a list or a map.
/// Throws `Misuse`.
[[nodiscard]] Node readSettings(const std::vector<std::string>& words, bool nested, std::string_view example);

}  // namespace switchyard::ctl
