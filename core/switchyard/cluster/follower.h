#pragma once

#include <switchyard/base/event_log.h>
#include <switchyard/cluster/etcd_client.h>
#include <switchyard/cluster/etcd_keys.h>
#include <switchyard/cluster/last_known.h>
#include <switchyard/store/store.h>

namespace switchyard::etcd {

/// What the parts that use etcd share. All of it must outlive them.
struct Surroundings {
    Client* client = nullptr;
    Keys keys;
    const StateDirectory* directory = nullptr;
    Clock* clock = nullptr;
    EventLog* events = nullptr;
};

/// Keeps one instance's copy of its service's overrides in step with etcd. Used on the client's worker.
///
/// It trusts no revision of etcd's, since a restore can take those back. A watch starts at the present and is followed
/// by a read, and what it brings is believed only if that names the known state as its parent.
class Follower {
public:
    using OnState = std::function<void(const StoreState&)>;

    /// Blocks for the first read. Throws `ConfigError` if that fails and etcd is required.
    explicit Follower(Surroundings surroundings);

    /// Gives the present state, then each new one.
    void start(OnState onState);

    [[nodiscard]] const ServiceState& state() const { return known_.state(); }
    /// Brings the state up to date and, as of the same moment, returns the value of one more key if it is given.
    [[nodiscard]] Expected<std::string> read(Duration patience, const std::string& key = {});
    /// For a state that follows directly on the present one.
    void takeNext(ServiceState next) { take(std::move(next), {}); }

private:
    [[nodiscard]] Expected<std::string> fetch(Duration patience, const std::string& key);
    void take(ServiceState next, const std::set<std::string>& missing);
    void takeWatched(const std::string& value);
    void watch();
    void check();
    void checkWithin(Duration longest);
    void tell() const;

    Surroundings at_;
    LastKnown known_;
    OnState onState_;
    std::string outOfSync_;
    bool watchHasBegun_ = false;
    TimerId nextCheck_;
};

}  // namespace switchyard::etcd
