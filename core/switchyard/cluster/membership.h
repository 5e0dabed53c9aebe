#pragma once

#include <switchyard/base/text.h>
#include <switchyard/cluster/etcd_store.h>
#include <switchyard/cluster/registration.h>
#include <switchyard/cluster/trials.h>

namespace switchyard::etcd {

/// All that one agent does in etcd.
class Membership {
public:
    /// `self` has the agent's own URL. Throws `ConfigError`. What it is given must outlive it.
    Membership(const EtcdConfig& config, Peer self, const StateDirectory& directory, Clock& clock, EventLog& events)
        : self_{std::move(self)},
          client_{config},
          at_{&client_, {config.prefix, self_.service}, &directory, &clock, &events} {
        self_.url = advertisedUrl(config, self_.url);
    }
    Membership(const Membership&) = delete;
    Membership& operator=(const Membership&) = delete;
    ~Membership() { client_.stop(); }

    [[nodiscard]] std::string clusterId() const {
        const std::set<std::string> members{client_.config().endpoints.begin(), client_.config().endpoints.end()};
        return sha256Hex(std::format("{} {}", joinedBy(members, " "), at_.keys.root())).substr(0, 12);
    }

    /// Once, before `join`.
    [[nodiscard]] std::unique_ptr<Store> openStore(Worker& worker) const { return etcd::openStore(at_, worker); }
    void join() {
        registration_ = std::make_unique<Registration>(at_, self_);
        trials_ = std::make_unique<Trials>(at_, self_.instance);
    }
    void leave() {
        client_.stop();
        registration_->withdraw();
    }

    /// After `join`.
    [[nodiscard]] Registration& registration() const { return *registration_; }
    [[nodiscard]] Trials& trials() const { return *trials_; }

private:
    Peer self_;
    Client client_;
    Surroundings at_;
    std::unique_ptr<Registration> registration_;
    std::unique_ptr<Trials> trials_;
};

}  // namespace switchyard::etcd
