#include <switchyard/gateway/gateway.h>

#include <switchyard/agent/credentials.h>
#include <switchyard/gateway/answers.h>
#include <switchyard/gateway/relay.h>
#include <switchyard/guard/resource.h>
#include <switchyard/net/http_server.h>

#include <sys/resource.h>

#include <format>

namespace switchyard::gateway {
namespace {

const GatewayConfig& gatewayOf(const Config& config) {
    if (!config.gateway) {
        throw ConfigError{"the config needs a gateway section, such as gateway: {paths: [{resource: shop, to: URL}]}"};
    }
    return *config.gateway;
}

EventLog* eventsOf(Service& service, const GatewayConfig& gateway) {
    return &service.guard(gateway.paths.front().resourceName()).resource().runtime().events;
}

/// Each needs a descriptor for itself and one for its upstream, and the agent needs some.
std::size_t connectionsPossible() {
    constexpr rlim_t reserved = 400;
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    return std::max(files.rlim_cur, 2 * reserved) / 2 - reserved / 2;
}

}  // namespace

struct Gateway::Parts {
    Parts(const Config& given, const Environment& environment)
        : config{gatewayOf(given)}, client{given.client}, service{given, environment} {
        for (const auto& [name, route] : given.policies.routes) {
            routeOfResource.emplace(name, name);
        }
        log = openLog(config);
        warnOfUnlisted(given);
        const auto table = makeTable();
        const auto upstreamTls = net::makeClientTls(client);
        const int processors = static_cast<int>(std::thread::hardware_concurrency());
        std::vector<std::pair<net::EventLoop*, net::HttpServer::Handler>> handlers;
        for (int left = config.threads.value_or(std::clamp(processors, 1, 4)); left > 0; --left) {
            Lane& lane = *lanes.emplace_back(std::make_unique<Lane>(table, upstreamTls));
            handlers.emplace_back(&lane.loop(), [&lane](const std::shared_ptr<net::Exchange>& exchange) {
                std::make_shared<Relay>(lane, exchange)->start();
            });
        }
        server = std::make_unique<net::HttpServer>(serverOptions(), handlers);
        url = net::urlOf(config.tls.has_value(), config.listen.host, server->port());
        service.onReload([this](const Config& next) {
            Task commit = prepare(gatewayOf(next));
            warnOfUnlisted(next);
            return commit;
        });
        followCertificateSoon();
    }
    Parts(const Parts&) = delete;
    Parts& operator=(const Parts&) = delete;
    ~Parts() {
        service.onReload({});
        files.stop();
        for (const auto& lane : lanes) {
            lane->stop();
        }
    }

    [[nodiscard]] std::shared_ptr<AccessLog> openLog(const GatewayConfig& next) {
        if (!next.accessLog || (log && next.accessLog == config.accessLog)) {
            return next.accessLog ? log : nullptr;
        }
        // Its thread may outlast the service, whose events a guard keeps.
        return std::make_shared<AccessLog>(
            *next.accessLog, [keeper = service.guard(config.paths.front().resourceName())](const std::string& message) {
                keeper.resource().runtime().events.append({.subject = "gateway", .message = message});
            });
    }

    /// A slip in a resource's name would take its guards away without a word.
    void warnOfUnlisted(const Config& next) {
        const Policies& policies = next.policies;
        for (const GatewayPath& path : gatewayOf(next).paths) {
            const std::string& name = path.resourceName();
            if (!policies.resources.contains(name) && !policies.defaults.protects() && warnedOf.insert(name).second) {
                events->log(LogLevel::Warning,
                            std::format("{}{} is unprotected, since its resource \"{}\" is not under resources",
                                        path.host, path.prefix, name));
            }
        }
    }

    [[nodiscard]] std::shared_ptr<const PathTable> makeTable() {
        if (std::cmp_less(connectionsPossible(), config.maxConnections) && !std::exchange(hasWarnedOfFiles, true)) {
            events->log(LogLevel::Warning, std::format("the limit on open files leaves room for only {} connections",
                                                       connectionsPossible()));
        }
        for (const GatewayPath& path : config.paths) {
            if (!path.route.empty()) {
                routeOfResource.emplace(path.resourceName(), path.route);
            }
        }
        return std::make_shared<const PathTable>(config, client, service, log);
    }

    [[nodiscard]] net::ServerOptions serverOptions() const {
        return {.host = config.listen.host,
                .port = config.listen.port,
                .tls = certificate.context(),
                .maxConnections = std::min(static_cast<std::size_t>(config.maxConnections), connectionsPossible()),
                .clientTimeout = config.clientTimeout,
                .keepAlive = config.idleTimeout,
                .refusal = refusalOf,
                .onRefused = [to = log](const net::Exchange& exchange, int status) {
                    if (to) {
                        to->record({.client = exchange.peer(),
                                    .method = exchange.request().method,
                                    .target = exchange.request().target,
                                    .status = status});
                    }
                }};
    }

    /// Does all that can fail, and returns the rest.
    Task prepare(const GatewayConfig& next) {
        const std::scoped_lock lock{mutex};
        for (const GatewayPath& path : next.paths) {
            const auto bound = routeOfResource.find(path.resourceName());
            if (!path.route.empty() && bound != routeOfResource.end() && bound->second != path.route) {
                throw ConfigError{std::format(
                    R"(resource "{}" follows route "{}" until a restart; give the path to "{}" another resource)",
                    bound->first, bound->second, path.route)};
            }
        }
        const auto renewed = next.tls == config.tls ? nullptr : std::make_shared<Certificate>(next.tls);
        return [this, next, renewed, opened = openLog(next)] {
            const std::scoped_lock again{mutex};
            config = next;
            log = opened;
            if (renewed) {
                certificate = *renewed;
            }
            const auto table = makeTable();
            for (const auto& lane : lanes) {
                lane->publish(table);
            }
            server->configure(serverOptions());
        };
    }

    void followCertificateSoon() {
        files.runAt(std::chrono::steady_clock::now() + std::chrono::milliseconds{250}, [this] {
            followCertificateSoon();
            const std::scoped_lock lock{mutex};
            if (!certificate.refresh(std::chrono::steady_clock::now())) {
                return;
            }
            if (certificate.problem().empty()) {
                server->configure(serverOptions());
                events->clear(AlarmKind::BadGatewayCertificate, "the gateway's certificate can be used again");
                events->append({.kind = EventKind::Config,
                                .subject = "gateway certificate",
                                .state = "reloaded",
                                .message = "reloaded"});
            } else {
                events->raise(AlarmKind::BadGatewayCertificate,
                              "the gateway's last good certificate stays in use: " + certificate.problem());
            }
        });
    }

    /// For the config and what is made from it.
    std::mutex mutex;
    GatewayConfig config;
    ClientConfig client;
    Certificate certificate{config.tls};
    Service service;
    EventLog* events = eventsOf(service, config);
    ByName<std::string> routeOfResource;
    std::shared_ptr<AccessLog> log;
    std::vector<std::unique_ptr<Lane>> lanes;
    std::unique_ptr<net::HttpServer> server;
    std::string url;
    bool hasWarnedOfFiles = false;
    std::set<std::string> warnedOf;
    Worker files{"yard-certificate"};
};

Gateway::Gateway(const Config& config, const Environment& environment)
    : parts_{std::make_unique<Parts>(config, environment)} {}

Gateway::~Gateway() = default;

Service& Gateway::service() noexcept { return parts_->service; }

const std::string& Gateway::url() const noexcept { return parts_->url; }

TimePoint Gateway::drain() {
    const std::scoped_lock lock{parts_->mutex};
    parts_->server->drain();
    return std::chrono::steady_clock::now() + parts_->config.shutdownTimeout;
}

bool Gateway::isDrained() const { return parts_->server->isDrained(); }

}  // namespace switchyard::gateway
