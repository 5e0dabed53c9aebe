#include <switchyard/agent/agent.h>

#include <switchyard/agent/rest_api.h>
#include <switchyard/control/secrets.h>
#include <switchyard/guard/runtime.h>
#include <switchyard/store/sqlite_store.h>

#include <fmt/format.h>

#include <future>

namespace switchyard {
namespace {

std::string instanceName(const Config& config, std::uint16_t port) {
    return config.instance.empty() ? fmt::format("{}:{}", hostName(), port) : config.instance;
}

net::ServerOptions serverOptions(const AgentConfig& settings) {
    return {.host = settings.listen.host,
            .port = settings.listen.port,
            .tls = settings.tls ? net::makeServerTls(settings.tls->cert, settings.tls->key) : nullptr,
            .refusal = [](int status, const std::string& detail) {
                return problemResponse({status, status == 503 ? "busy" : "bad_request", detail});
            }};
}

}  // namespace

struct Agent::Parts {
    Parts(const Config& config, const AgentConfig& settings, Registry& registry, Router& router)
        : events{&registry.runtime()->events} {
        // The port is open before the rest is ready, since the instance's name may need it; the loop waits till then.
        std::promise<void> ready;
        loop.post([started = ready.get_future().share()] { started.wait(); });
        try {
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
        events->onAppend({});
        loop.stop();
    }

    void start(const Config& config, const AgentConfig& settings, Registry& registry, Router& router) {
        server = std::make_unique<net::HttpServer>(
            loop, serverOptions(settings),
            [this](const std::shared_ptr<net::Exchange>& exchange) { api->handle(exchange); });
        const std::string& host = settings.listen.host;
        url = fmt::format("{}://{}:{}", settings.tls ? "https" : "http",
                          host.find(':') == std::string::npos ? host : "[" + host + "]", server->port());
        instance = instanceName(config, server->port());
        // Named for the configured port, so that an agent on port 0 finds its state again.
        state = std::make_unique<StateDirectory>(
            settings.stateDir.empty()
                ? StateDirectory::defaultFor(config.service, instanceName(config, settings.listen.port))
                : settings.stateDir);
        Tokens tokens{settings.tokens, *state};
        control = std::make_unique<Control>(instance, config.policies, registry, router, [this](Worker& worker) {
            return openSqliteStore(state->path() / "overrides.db", worker);
        });
        source = std::make_unique<StatusSource>(Identity{config.service, instance, randomHex(8), SWITCHYARD_VERSION},
                                                registry, router, *control);
        api = std::make_unique<RestApi>(loop, std::move(tokens), *source, *control);
        events->onAppend([this] {
            if (!wakePending.exchange(true)) {
                loop.post([this] {
                    wakePending = false;
                    api->wakePolls();
                });
            }
        });
        events->log(
            LogLevel::Info,
            fmt::format("agent of {} ({}) is at {}{}", config.service, instance, url,
                        settings.tokens.empty() ? "; its token is in " + (state->path() / "token").string() : ""));
    }

    EventLog* events;
    std::string url;
    std::string instance;
    std::atomic<bool> wakePending{false};
    net::EventLoop loop{"yard-agent"};
    std::unique_ptr<StateDirectory> state;
    std::unique_ptr<Control> control;
    std::unique_ptr<StatusSource> source;
    std::unique_ptr<RestApi> api;
    std::unique_ptr<net::HttpServer> server;
};

Agent::Agent(const Config& config, const AgentConfig& settings, Registry& registry, Router& router)
    : parts_{std::make_unique<Parts>(config, settings, registry, router)} {}

Agent::~Agent() = default;

const std::string& Agent::url() const noexcept { return parts_->url; }

const std::string& Agent::instance() const noexcept { return parts_->instance; }

const std::filesystem::path& Agent::stateDir() const noexcept { return parts_->state->path(); }

}  // namespace switchyard
