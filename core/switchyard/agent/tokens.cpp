#include <switchyard/agent/tokens.h>

#include <switchyard/base/text.h>
#include <switchyard/control/secrets.h>

#include <algorithm>
#include <format>

namespace switchyard {

Tokens::Tokens(const std::vector<TokenConfig>& configured) {
    for (const TokenConfig& token : configured) {
        try {
            add(token);
        } catch (const ConfigError& error) {
            problems_.emplace_back(error.what());
        }
    }
}

void Tokens::add(const TokenConfig& token) {
    std::string hash = token.sha256.empty()
                           ? sha256Hex(readSecret(std::format("token \"{}\"", token.name), token.env, token.file))
                           : token.sha256;
    std::ranges::transform(hash, hash.begin(),
                           [](unsigned char digit) { return static_cast<char>(std::tolower(digit)); });
    for (const auto& [known, caller] : byHash_) {
        if (known == hash) {
            throw ConfigError{
                std::format(R"(tokens "{}" and "{}" are the same, so a change would have no clear author)", caller.name,
                            token.name)};
        }
    }
    byHash_.emplace_back(std::move(hash), Caller{token.name, token.role});
}

std::optional<Caller> Tokens::identify(std::string_view authorization) const {
    constexpr std::string_view scheme = "Bearer ";
    const std::size_t start = authorization.find_first_not_of(' ', scheme.size());
    if (start == std::string_view::npos || !equalIgnoringCase(authorization.substr(0, scheme.size()), scheme)) {
        return std::nullopt;
    }
    const std::string hash = sha256Hex(authorization.substr(start));
    const Caller* found = nullptr;
    for (const auto& [known, caller] : byHash_) {
        found = equalInConstantTime(known, hash) ? &caller : found;
    }
    return found != nullptr ? std::optional{*found} : std::nullopt;
}

}  // namespace switchyard
