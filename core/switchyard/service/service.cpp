#include <switchyard/service/service.h>

#include <switchyard/agent/agent.h>
#include <switchyard/alerts/alerter.h>
#include <switchyard/client/pool_keeper.h>
#include <switchyard/cluster/lease_keeper.h>
#include <switchyard/control/reloader.h>
#include <switchyard/control/secrets.h>
#include <switchyard/guard/runtime.h>
#include <switchyard/policy/validate.h>

namespace switchyard {

struct Service::Parts {
    Parts(const Config& config, const Environment& environment)
        : registry{{.policies = config.policies}, environment},
          router{registry, config.policies.routes},
          identity{config.service, config.instance.empty() ? hostName() : config.instance, randomHex(8),
                   SWITCHYARD_VERSION} {
        std::vector<Destination> destinations = destinationsOf(config.alerts);
        clientConfig = config.client;
        if (!clientConfig.caFile.empty() || !clientConfig.cert.empty()) {
            client.emplace(clientConfig);
        }
        keepPools(config);
        if (const std::optional<RedisConfig>& redis = config.cluster.redis) {
            registry.runtime()->fleetLimits.joinFleet(redis->startShare.value() / 100, clock().now());
        }
        if (config.agent) {
            agent = std::make_unique<Agent>(config, *config.agent, identity.boot, registry, router);
            agentUrl = agent->url();
            stateDir = agent->stateDir();
            identity.instance = agent->instance();
        }
        // After the agent, since a stored override may set a limit.
        if (config.cluster.redis) {
            leaseKeeper = std::make_unique<redis::LeaseKeeper>(
                redis::Tenant{*config.cluster.redis, config.service, identity.boot}, registry.runtime());
        }
        alerts = config.alerts;
        alerter->configure({identity, alerts.labels}, std::move(destinations));
        if (!config.origin.file.empty()) {
            reloader = std::make_unique<Reloader>(config, clock().now(), registry.runtime()->events,
                                                  [this](const Config& next) { reconfigure(next); });
        }
        judgeRoutes(config);
        if (agent || reloader) {
            fileTimer = clock().makeScheduler();
            followFilesSoon(*fileTimer);
        }
    }

    [[nodiscard]] Clock& clock() const { return *registry.runtime()->clock; }

    /// A token that has become unreadable is only an alarm, but new receivers must work.
    [[nodiscard]] std::vector<Destination> destinationsOf(const AlertsConfig& next) const {
        std::vector<Destination> destinations = Destination::allOf(next);
        for (const Destination& destination : next == alerts ? std::span<Destination>{} : destinations) {
            std::ignore = destination.requestWith({});
        }
        return destinations;
    }

    void reconfigure(const Config& config) {
        std::vector<Destination> destinations = destinationsOf(config.alerts);
        const Task hostsPart = prepareHost ? prepareHost(config) : Task{};
        keepPools(config);
        judgeRoutes(config);
        if (config.agent) {
            agent->reconfigure(config.policies, *config.agent);
        } else {
            registry.apply({.policies = config.policies});
            router.apply(config.policies.routes);
        }
        alerts = config.alerts;
        alerter->configure({identity, alerts.labels}, std::move(destinations));
        if (hostsPart) {
            hostsPart();
        }
    }

    // Each of these two has a thread, which starts when a config first needs it.
    void keepPools(const Config& config) {
        if (!poolKeeper && PoolKeeper::isNeededBy(config.policies.routes)) {
            poolKeeper = std::make_unique<PoolKeeper>(router, registry.runtime()->events, clientConfig);
        }
    }

    void judgeRoutes(const Config& config) {
        if (!judgeTimer && !config.policies.routes.empty()) {
            judgeTimer = clock().makeScheduler();
            judgeSoon(*judgeTimer);
        }
    }

    void judgeSoon(Scheduler& timer) {
        timer.runAt(clock().startOf(clock().secondOf(clock().now()) + 1), [this, &timer] {
            judgeSoon(timer);
            if (agent) {
                agent->judge();
            } else {
                router.judge();
            }
        });
    }

    void followFilesSoon(Scheduler& timer) {
        timer.runAt(clock().now() + std::chrono::milliseconds{250}, [this, &timer] {
            followFilesSoon(timer);
            const std::scoped_lock lock{filesMutex};
            if (reloader) {
                reloader->poll(clock().now());
            }
            if (agent) {
                agent->followFiles(clock().now());
            }
        });
    }

    Registry registry;
    Router router;
    Identity identity;
    AlertsConfig alerts;
    std::unique_ptr<Alerter> alerter = std::make_unique<Alerter>(clock(), registry.runtime()->events);
    std::unique_ptr<Agent> agent;
    std::unique_ptr<redis::LeaseKeeper> leaseKeeper;
    ClientConfig clientConfig;
    std::mutex clientMutex;
    std::optional<HttpClient> client;
    std::unique_ptr<PoolKeeper> poolKeeper;
    std::unique_ptr<Scheduler> judgeTimer;
    std::mutex filesMutex;
    std::function<Task(const Config&)> prepareHost;
    std::unique_ptr<Reloader> reloader;
    std::unique_ptr<Scheduler> fileTimer;
    std::string agentUrl;
    std::filesystem::path stateDir;
    std::once_flag stopped;
};

Service::Service(const Config& config, const Environment& environment) {
    validate(config);
    parts_ = std::make_unique<Parts>(config, environment);
}

Service::~Service() { shutdown(std::chrono::steady_clock::now() + std::chrono::seconds{1}); }

Guard Service::guard(std::string_view name) { return parts_->registry.guard(name); }

Route Service::route(std::string_view name, std::string_view resource) { return parts_->router.route(name, resource); }

HttpClient Service::httpClient() {
    const std::scoped_lock lock{parts_->clientMutex};
    std::optional<HttpClient>& client = parts_->client;
    return client ? *client : client.emplace(parts_->clientConfig);
}

Outbox Service::outbox(std::string_view resource, Sink sink) {
    if (parts_->stateDir.empty()) {
        throw ConfigError{
            "with agent: off there is no state directory; make the outbox with Outbox{file, guard, sink}"};
    }
    // Readable, and the digest keeps apart names that differ only in what a file's name cannot hold.
    std::string name{resource.substr(0, 60)};
    std::ranges::replace_if(name, [](char letter) { return !std::isalnum(letter, std::locale::classic()); }, '_');
    return {parts_->stateDir / "outbox" / (name + "-" + sha256Hex(resource).substr(0, 12) + ".db"), guard(resource),
            std::move(sink)};
}

void Service::addListener(Listener listener) { parts_->registry.addListener(std::move(listener)); }

bool Service::reload() {
    const std::scoped_lock lock{parts_->filesMutex};
    return parts_->reloader && parts_->reloader->takeNow(parts_->clock().now());
}

void Service::onReload(std::function<Task(const Config&)> prepare) {
    const std::scoped_lock lock{parts_->filesMutex};
    parts_->prepareHost = std::move(prepare);
}

const std::string& Service::agentUrl() const noexcept { return parts_->agentUrl; }

const std::filesystem::path& Service::stateDir() const noexcept { return parts_->stateDir; }

void Service::shutdown(TimePoint deadline) {
    std::call_once(parts_->stopped, [&] {
        parts_->fileTimer.reset();
        if (const std::scoped_lock lock{parts_->filesMutex}; parts_->reloader) {
            parts_->reloader.reset();
        }
        parts_->judgeTimer.reset();
        parts_->poolKeeper.reset();
        parts_->agent.reset();
        std::ignore = parts_->registry.drain(deadline);
        parts_->leaseKeeper.reset();
        parts_->alerter->flush(deadline);
        parts_->alerter.reset();
        parts_->registry.runtime()->events.stop(deadline);
    });
}

}  // namespace switchyard
