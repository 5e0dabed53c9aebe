#include <switchyard/agent/credentials.h>

#include <switchyard/control/secrets.h>

namespace switchyard {

Certificate::Certificate(std::optional<TlsConfig> files) : files_{std::move(files)} { load(); }

void Certificate::load() {
    if (files_) {
        watch_ = FileWatch{{files_->cert, files_->key, files_->clientCa}};
        context_ = net::makeServerTls(*files_);
    }
}

bool Certificate::refresh(TimePoint now) {
    if (!watch_.hasSettledChange(now)) {
        return false;
    }
    try {
        load();
        problem_.clear();
    } catch (const ConfigError& error) {
        problem_ = error.what();
    }
    return true;
}

Keyring::Keyring(std::vector<TokenConfig> configured, const StateDirectory& state)
    : configured_{std::move(configured)}, state_{&state} {
    const std::filesystem::path usual = state.path() / "token";
    std::vector<TokenConfig> all = configured_;
    if (all.empty()) {
        all.push_back(
            {.name = "operator", .role = Role::Operator, .file = state.createOnce("token", newToken() + "\n")});
    }
    std::vector<std::filesystem::path> files;
    std::ranges::transform(all, std::back_inserter(files), &TokenConfig::file);
    watch_ = FileWatch{std::move(files)};
    tokens_ = Tokens{all};
    std::error_code unlessMissing;
    const auto isUsual = [&](const TokenConfig& token) {
        return std::filesystem::equivalent(token.file, usual, unlessMissing);
    };
    // It must not come back to life if the tokens leave the config.
    if (tokens_.problems().empty() && std::ranges::none_of(all, isUsual)) {
        std::filesystem::remove(usual, unlessMissing);
    }
}

bool Keyring::refresh(TimePoint now) {
    if (!watch_.hasSettledChange(now)) {
        return false;
    }
    try {
        *this = Keyring{configured_, *state_};
    } catch (const ConfigError& error) {
        tokens_ = Tokens::none(error.what());
        watch_.assumeChange(now);
    }
    return true;
}

}  // namespace switchyard
