#include <switchyard/agent/agent.h>

#include <switchyard/agent/credentials.h>
#include <switchyard/agent/rest_api.h>
#include <switchyard/base/text.h>
#include <switchyard/cluster/membership.h>
#include <switchyard/guard/runtime.h>
#include <switchyard/net/url.h>
#include <switchyard/store/sqlite_store.h>

#include <format>
#include <future>

namespace switchyard {
namespace {

std::string instanceName(const Config& config, std::uint16_t port) {
    return config.instance.empty() ? std::format("{}:{}", hostName(), port) : config.instance;
}

net::Response serverRefusal(int status, const std::string& detail) {
    if (status == 408) {
        return problemResponse({status, "too_slow", detail});
    }
    return problemResponse({status, status == 503 ? "busy" : "bad_request", detail});
}

}  // namespace

struct Agent::Parts {
    Parts(const Config& config, const AgentConfig& settings, std::string boot, Registry& registry, Router& router)
        : events{&registry.runtime()->events},
          routes{&router},
          identity{config.service, {}, std::move(boot), SWITCHYARD_VERSION},
          certificate{settings.tls} {
        // The port is open before the rest is ready, since the instance's name may need it; the loop waits till then.
        std::promise<void> ready;
        loop.post([started = ready.get_future().share()] { started.wait(); });
        try {
            listen(settings);
            start(config, settings, registry, router);
        } catch (...) {
            server.reset();
            ready.set_value();
            loop.stop();
            throw;
        }
        ready.set_value();
    }
    Parts(const Parts&) = delete;
    Parts& operator=(const Parts&) = delete;
    ~Parts() {
        events->setTap(this, {});
        loop.stop();
        if (membership) {
            membership->leave();
        }
    }

    void listen(const AgentConfig& settings) try {
        server = std::make_unique<net::HttpServer>(
            loop, serverOptions(settings.listen),
            [this](const std::shared_ptr<net::Exchange>& exchange) { api->handle(exchange); });
        url = net::urlOf(settings.tls.has_value(), settings.listen.host, server->port());
    } catch (const ConfigError& error) {
        throw ConfigError{std::format("agent.listen: {}", error.what())};
    }

    [[nodiscard]] net::ServerOptions serverOptions(const ListenAddress& address = {}) const {
        return {.host = address.host, .port = address.port, .tls = certificate.context(), .refusal = serverRefusal};
    }

    void start(const Config& config, const AgentConfig& settings, Registry& registry, Router& router) {
        identity.instance = instanceName(config, server->port());
        // Named for the configured port, so that an agent on port 0 finds its state again.
        state = std::make_unique<StateDirectory>(
            settings.stateDir.empty()
                ? StateDirectory::defaultFor(config.service, instanceName(config, settings.listen.port))
                : settings.stateDir);
        keyring = std::make_unique<Keyring>(settings.tokens, *state);
        keyring->tokens().requireAll();
        Control::Stores stores{[this](Worker& worker) { return openSqliteStore(storeFile(), worker); }};
        if (config.cluster.etcd) {
            membership = std::make_unique<etcd::Membership>(
                *config.cluster.etcd, Peer{identity.service, identity.instance, identity.boot, url}, *state,
                *registry.runtime()->clock, *events);
            stores.ofService = [this](Worker& worker) { return membership->openStore(worker); };
            stores.clusterId = membership->clusterId();
        }
        control = std::make_unique<Control>(identity.instance, Control::Basis{config.policies, settings.audit},
                                            registry, router, stores);
        if (membership) {
            membership->join();
        }
        followDamage();
        source = std::make_unique<StatusSource>(identity, registry, router, *control);
        api = std::make_unique<RestApi>(loop, access(), *source, *control,
                                        membership ? &membership->registration() : nullptr);
        events->setTap(this, [this](const Event& /*event*/) {
            if (!wakePending.exchange(true)) {
                loop.post([this] {
                    wakePending = false;
                    api->wakePolls();
                });
            }
        });
        events->log(
            LogLevel::Info,
            std::format("agent of {} ({}) is at {}{}", config.service, identity.instance, url,
                        settings.tokens.empty() ? "; its token is in " + (state->path() / "token").string() : ""));
    }

    [[nodiscard]] std::filesystem::path storeFile() const { return state->path() / "overrides.db"; }

    // Raised for as long as the copy is there, so that a restart does not silence it.
    void followDamage() {
        const std::vector<std::filesystem::path> copies = damagedCopiesOf(storeFile());
        damaged = !copies.empty();
        if (damaged) {
            events->raise(
                AlarmKind::StoreDamaged,
                std::format("the store was damaged, so this instance started on its config file alone, WITHOUT "
                            "ITS OVERRIDES; set them again, then move {} away",
                            excerpt(copies.back().string(), 1000)));
        } else {
            events->clear(AlarmKind::StoreDamaged, "the damaged store has been moved away");
        }
    }

    [[nodiscard]] AccessRules access() const {
        const std::optional<TlsConfig>& files = certificate.files();
        return {keyring->tokens(), files && !files->clientCa.empty()};
    }

    /// Returns once the server goes by them.
    void publishCredentials(const char* what) {
        std::promise<void> published;
        server->configure(serverOptions());
        loop.post([&] {
            api->setAccess(access());
            published.set_value();
        });
        published.get_future().wait();
        std::vector<std::string> problems = keyring->tokens().problems();
        if (!certificate.problem().empty()) {
            problems.push_back("the last good certificate stays in use: " + certificate.problem());
        }
        if (problems.empty()) {
            events->clear(AlarmKind::BadCredentials, "every token and certificate can be used again");
            events->append({.kind = EventKind::Config, .subject = what, .state = "reloaded", .message = "reloaded"});
        } else {
            events->raise(AlarmKind::BadCredentials, excerpt(listSome(problems), 2000));
        }
    }

    EventLog* events;
    Router* routes;
    Identity identity;
    std::string url;
    Certificate certificate;
    bool damaged = false;
    std::atomic<bool> wakePending{false};
    net::EventLoop loop{"yard-agent"};
    std::unique_ptr<StateDirectory> state;
    std::unique_ptr<Keyring> keyring;
    std::unique_ptr<etcd::Membership> membership;
    std::unique_ptr<Control> control;
    std::unique_ptr<StatusSource> source;
    std::unique_ptr<RestApi> api;
    std::unique_ptr<net::HttpServer> server;
};

Agent::Agent(const Config& config, const AgentConfig& settings, std::string boot, Registry& registry, Router& router)
    : parts_{std::make_unique<Parts>(config, settings, std::move(boot), registry, router)} {}

Agent::~Agent() = default;

void Agent::reconfigure(const Policies& policies, const AgentConfig& settings) {
    const bool newTokens = settings.tokens != parts_->keyring->configured();
    const bool newCertificate = settings.tls != parts_->certificate.files();
    // A token that has become unreadable holds up no change, but a new one must work.
    std::vector<TokenConfig> added = settings.tokens;
    std::erase_if(added, [this](const TokenConfig& token) {
        return std::ranges::count(parts_->keyring->configured(), token) > 0;
    });
    Tokens{added}.requireAll();
    Certificate certificate = newCertificate ? Certificate{settings.tls} : parts_->certificate;
    Keyring keyring = newTokens ? Keyring{settings.tokens, *parts_->state} : *parts_->keyring;
    parts_->control->reload({policies, settings.audit});
    *parts_->keyring = std::move(keyring);
    parts_->certificate = std::move(certificate);
    if (newTokens || newCertificate) {
        parts_->publishCredentials(newTokens ? "tokens" : "certificate");
    }
}

void Agent::followFiles(TimePoint now) {
    if (parts_->keyring->refresh(now)) {
        parts_->publishCredentials("tokens");
    }
    if (parts_->certificate.refresh(now)) {
        parts_->publishCredentials("certificate");
    }
    if (parts_->damaged) {
        parts_->followDamage();
    }
}

void Agent::judge() {
    if (!parts_->membership) {
        parts_->control->withdraw(parts_->routes->judge());
        return;
    }
    etcd::Trials& trials = parts_->membership->trials();
    std::vector<VerdictReport> verdicts = parts_->routes->judge(trials.sharesFor(parts_->control->published()->setup));
    trials.exchange(verdicts);
    parts_->control->withdraw(std::move(verdicts));
}

const std::string& Agent::url() const noexcept { return parts_->url; }

const std::string& Agent::instance() const noexcept { return parts_->identity.instance; }

const std::filesystem::path& Agent::stateDir() const noexcept { return parts_->state->path(); }

}  // namespace switchyard
