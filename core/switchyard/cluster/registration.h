#pragma once

#include <switchyard/cluster/follower.h>
#include <switchyard/protocol/peers.h>

namespace switchyard::etcd {

/// The address at which consoles are told to find an agent that listens at `ownUrl`. Throws `ConfigError`.
[[nodiscard]] std::string advertisedUrl(const EtcdConfig& config, const std::string& ownUrl);

/// Keeps an agent listed in etcd under a lease, and knows who else is. The client must be stopped before it is
/// destroyed.
class Registration {
public:
    Registration(Surroundings surroundings, Peer self);

    /// Thread-safe. It answers on the client's worker.
    void findPeers(std::function<void(const Peers&)> answer);
    /// After the client has stopped.
    void withdraw();

private:
    void renew();
    [[nodiscard]] bool keepLease();
    [[nodiscard]] bool enter();
    void readPeers();
    void planRead(std::int64_t agents);

    Surroundings at_;
    Peer self_;
    /// Empty while it is not listed.
    std::string lease_;
    std::string problem_;
    Peers peers_{.stale = true};
    TimePoint peersReadAt_ = TimePoint::min();
    std::optional<TimePoint> nextRead_;
};

}  // namespace switchyard::etcd
