#pragma once

#include <switchyard/base/environment.h>
#include <switchyard/client/http_client.h>
#include <switchyard/guard/guard.h>
#include <switchyard/outbox/outbox.h>
#include <switchyard/policy/config.h>
#include <switchyard/route/route.h>

namespace switchyard {

/// A process's guards and routes, and the agent through which operators watch and steer them. Thread-safe.
/// It installs no signal handler, and its descriptors close on exec.
class Service {
public:
    /// Returns with stored overrides in force. Throws `ConfigError` for bad config, a taken port, an unusable
    /// state directory, or an etcd that is required and cannot be read. A config from `loadConfig` is reloaded whenever
    /// its file changes.
    explicit Service(const Config& config, const Environment& environment = {});
    Service(const Service&) = delete;
    Service& operator=(const Service&) = delete;
    /// Shuts down, giving submitted work and listeners one second.
    ~Service();

    /// Look it up once and keep it. A name that the config does not list gets its defaults.
    /// Throws `ConfigError` for a bad name.
    [[nodiscard]] Guard guard(std::string_view name);
    /// Its calls are guarded as `resource`, by default the one named like the route.
    /// Throws `ConfigError` for an unknown route.
    [[nodiscard]] Route route(std::string_view name, std::string_view resource = {});

    /// With the config's `client` settings. Every call gives the same one.
    [[nodiscard]] HttpClient httpClient();

    /// An outbox in the state directory, whose deliveries are guarded as that resource. Keep it for as long as they
    /// should go on. Throws `ConfigError` as `Outbox` does, and with `agent: off`, where there is no such directory.
    [[nodiscard]] Outbox outbox(std::string_view resource, Sink sink);

    /// Listeners run one at a time on a thread of their own. They may be slow, throw, or call guards.
    void addListener(Listener listener);

    /// Puts the config's file in force now, without the wait that guards against one that is half saved. Returns false
    /// if there is no file, or if it is refused; an alarm then says why.
    bool reload();
    /// For a program with a part of its own in the config. `prepare` gets each new version first, and may refuse it
    /// by throwing `ConfigError`. What it returns is run once the rest is in force. An empty one removes it.
    void onReload(std::function<Task(const Config&)> prepare);

    /// Such as `http://127.0.0.1:7700`. Empty with `agent: off`.
    [[nodiscard]] const std::string& agentUrl() const noexcept;
    /// Empty with `agent: off`.
    [[nodiscard]] const std::filesystem::path& stateDir() const noexcept;

    /// Closes the agent, after any write it has begun, and gives submitted work, alerts and listeners until the
    /// deadline. Guards, routes, permits and outboxes go on working with the rules last in force, but with no health
    /// checks, and a limit of the fleet on its share.
    void shutdown(TimePoint deadline);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace switchyard
