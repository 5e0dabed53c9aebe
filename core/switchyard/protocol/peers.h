#pragma once

#include <switchyard/config/json.h>

// The agents that have registered in etcd.
namespace switchyard {

struct Peer {
    std::string service;
    std::string instance;
    std::string boot;
    /// As it advertises itself. Whoever can write to etcd can put anything here.
    std::string url;
};

struct Peers {
    std::vector<Peer> agents{};
    /// etcd does not answer, and these are the last that were known.
    bool stale = false;
};

[[nodiscard]] json::object toJson(const Peer& peer);
[[nodiscard]] Peer peerFrom(const json::value& value);

[[nodiscard]] std::string encodePeers(const Peers& peers);
/// Throws `InvalidValue`.
[[nodiscard]] Peers decodePeers(std::string_view text);

}  // namespace switchyard
