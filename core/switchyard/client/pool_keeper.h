#pragma once

#include <switchyard/net/http_client.h>
#include <switchyard/net/lookup.h>
#include <switchyard/route/pool.h>
#include <switchyard/route/router.h>

namespace switchyard {

/// Checks the health of machines and resolves their names, in real time, on a thread of its own.
class PoolKeeper {
public:
    using LookUp = std::function<void(net::EventLoop&, const std::string&, std::function<void(const net::Addresses&)>)>;

    /// Whether any pool asks for either.
    [[nodiscard]] static bool isNeededBy(const ByName<RoutePolicy>& routes);

    /// The router and the log must outlive it. Throws `ConfigError` for TLS files that it cannot use.
    PoolKeeper(Router& router, EventLog& events, const ClientConfig& config, LookUp lookUp = net::lookUp);
    PoolKeeper(const PoolKeeper&) = delete;
    PoolKeeper& operator=(const PoolKeeper&) = delete;
    ~PoolKeeper() { loop_.stop(); }

private:
    using PoolPtr = std::shared_ptr<detail::Pool>;
    using MachinePtr = std::shared_ptr<detail::Machine>;

    struct Chore {
        /// `never` while it is under way.
        TimePoint due{};
        bool wanted = true;
        bool failing = false;
    };
    using Chores = std::map<std::pair<std::shared_ptr<void>, std::string>, std::shared_ptr<Chore>>;

    void tick();
    /// Null unless it is due.
    [[nodiscard]] std::shared_ptr<Chore> begin(std::shared_ptr<void> owner, const std::string& url, TimePoint now);
    void check(const detail::Machine& machine, const HealthPolicy& health,
               const std::function<void(std::string)>& onCause);
    void resolve(const PoolPtr& pool, const std::string& url, Duration every, const std::shared_ptr<Chore>& chore);

    Router* router_;
    EventLog* events_;
    LookUp lookUp_;
    net::EventLoop loop_{"yard-pools"};
    net::HttpClient client_;
    net::Timer timer_{loop_};
    Chores chores_;
};

}  // namespace switchyard
