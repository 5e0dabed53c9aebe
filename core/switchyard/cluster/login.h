#pragma once

#include <switchyard/control/secrets.h>
#include <switchyard/net/tls.h>

namespace switchyard {

/// Empty if there is none. Both throw `ConfigError`.
[[nodiscard]] inline std::string passwordOf(const LoginConfig& login, std::string_view owner) {
    return login.hasPassword() ? readSecret(owner, login.passwordEnv, login.passwordFile) : "";
}

[[nodiscard]] inline std::shared_ptr<net::TlsContext> tlsOf(const LoginConfig& login) {
    return net::makeClientTls(ClientConfig{.caFile = login.caFile, .cert = login.cert, .key = login.key});
}

}  // namespace switchyard
