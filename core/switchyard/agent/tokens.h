#pragma once

#include <switchyard/policy/config.h>

namespace switchyard {

struct Caller {
    std::string name;
    Role role = Role::Viewer;
};

/// The tokens that an agent accepts. It keeps only their hashes.
class Tokens {
public:
    /// Reads each from where it says. One that cannot be used is left out, and named among the problems.
    explicit Tokens(const std::vector<TokenConfig>& configured = {});

    [[nodiscard]] static Tokens none(std::string problem) {
        Tokens tokens;
        tokens.problems_.push_back(std::move(problem));
        return tokens;
    }

    [[nodiscard]] const std::vector<std::string>& problems() const noexcept { return problems_; }
    /// Throws the first of them as `ConfigError`.
    void requireAll() const {
        if (!problems_.empty()) {
            throw ConfigError{problems_.front()};
        }
    }
    /// Takes the value of the Authorization header. Empty if it names no known token.
    [[nodiscard]] std::optional<Caller> identify(std::string_view authorization) const;

private:
    void add(const TokenConfig& token);

    std::vector<std::pair<std::string, Caller>> byHash_;
    std::vector<std::string> problems_;
};

}  // namespace switchyard
