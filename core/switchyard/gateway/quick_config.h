#pragma once

#include <string>

namespace switchyard::gateway {

/// What can be said without a config file. What is empty has a default.
struct QuickStart {
    std::string listen;
    std::string to;
    std::string service{};
    std::string agent{};
    std::string stateDir{};
    std::string accessLog{};
    std::string caFile{};
};

/// The config, as YAML, that protects one service.
[[nodiscard]] std::string quickConfigOf(const QuickStart& start);

}  // namespace switchyard::gateway
