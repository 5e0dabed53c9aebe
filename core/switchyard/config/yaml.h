#pragma once

#include <switchyard/config/node.h>

namespace switchyard {

class SyntaxError : public ConfigError {
public:
    SyntaxError(int atLine, const std::string& problem) : ConfigError{problem}, line{atLine} {}
    int line;
};

/// One UTF-8 document, with aliases and `<<` expanded. Throws `SyntaxError`, also for duplicate keys.
[[nodiscard]] Node parseYaml(std::string_view text);

}  // namespace switchyard
