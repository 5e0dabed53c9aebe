#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace switchyard {

/// PEM files.
struct TlsConfig {
    std::filesystem::path cert{};
    std::filesystem::path key{};
    /// If set, a client needs a certificate from one of these authorities.
    std::filesystem::path clientCa{};
    bool operator==(const TlsConfig&) const = default;
};

struct ListenAddress {
    /// An IP address, or `localhost`.
    std::string host = "127.0.0.1";
    /// 0 picks a free one.
    std::uint16_t port = 7700;
    bool operator==(const ListenAddress&) const = default;
};

}  // namespace switchyard
