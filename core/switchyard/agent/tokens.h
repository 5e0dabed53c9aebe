#pragma once

#include <switchyard/policy/config.h>
#include <switchyard/store/state_directory.h>

namespace switchyard {

struct Caller {
    std::string name;
    Role role = Role::Viewer;
};

/// The tokens that an agent accepts. It keeps only their hashes.
class Tokens {
public:
    /// With none configured, uses `<state>/token` and makes it at first start. Throws `ConfigError`.
    Tokens(const std::vector<TokenConfig>& configured, const StateDirectory& state);

    /// Takes the value of the Authorization header. Null if it names no known token.
    [[nodiscard]] const Caller* identify(std::string_view authorization) const;

private:
    void add(const TokenConfig& token);

    std::vector<std::pair<std::string, Caller>> byHash_;
};

}  // namespace switchyard
