#include <switchyard/agent/tokens.h>

#include <switchyard/base/text.h>
#include <switchyard/control/secrets.h>

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>

namespace switchyard {
namespace {

std::string readSecret(const TokenConfig& token) {
    std::stringstream source;
    std::string where;
    if (token.env.empty()) {
        source << std::ifstream{token.file}.rdbuf();
        where = fmt::format("the file {}", token.file.string());
    } else {
        const char* value = std::getenv(token.env.c_str());
        source << (value != nullptr ? value : "");
        where = fmt::format("the environment variable {}", token.env);
    }
    std::string secret;
    std::string extra;
    source >> secret >> extra;
    if (constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF"; secret.starts_with(byteOrderMark)) {
        secret.erase(0, byteOrderMark.size());
    }
    if (secret.empty()) {
        throw ConfigError{fmt::format("token \"{}\": {} is missing, unreadable or empty", token.name, where)};
    }
    if (!extra.empty() || !std::ranges::all_of(secret, [](char letter) { return letter > ' ' && letter <= '~'; })) {
        throw ConfigError{fmt::format("token \"{}\": {} must hold one word of plain ASCII", token.name, where)};
    }
    return secret;
}

}  // namespace

Tokens::Tokens(const std::vector<TokenConfig>& configured, const StateDirectory& state) {
    for (const TokenConfig& token : configured) {
        add(token);
    }
    if (configured.empty()) {
        add({.name = "operator", .role = Role::Operator, .file = state.createOnce("token", randomHex(32) + "\n")});
    }
}

void Tokens::add(const TokenConfig& token) {
    std::string hash = token.sha256.empty() ? sha256Hex(readSecret(token)) : token.sha256;
    std::ranges::transform(hash, hash.begin(),
                           [](unsigned char digit) { return static_cast<char>(std::tolower(digit)); });
    for (const auto& [known, caller] : byHash_) {
        if (known == hash) {
            throw ConfigError{
                fmt::format(R"(tokens "{}" and "{}" are the same, so a change would have no clear author)", caller.name,
                            token.name)};
        }
    }
    byHash_.emplace_back(std::move(hash), Caller{token.name, token.role});
}

const Caller* Tokens::identify(std::string_view authorization) const {
    constexpr std::string_view scheme = "Bearer ";
    const std::size_t start = authorization.find_first_not_of(' ', scheme.size());
    if (start == std::string_view::npos || !equalIgnoringCase(authorization.substr(0, scheme.size()), scheme)) {
        return nullptr;
    }
    const std::string hash = sha256Hex(authorization.substr(start));
    const Caller* found = nullptr;
    for (const auto& [known, caller] : byHash_) {
        found = equalInConstantTime(known, hash) ? &caller : found;
    }
    return found;
}

}  // namespace switchyard
