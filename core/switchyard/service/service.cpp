#include <switchyard/service/service.h>

#include <switchyard/agent/agent.h>
#include <switchyard/control/secrets.h>
#include <switchyard/guard/runtime.h>
#include <switchyard/policy/validate.h>

namespace switchyard {

struct Service::Parts {
    Parts(const Config& config, const Environment& environment)
        : registry{{.policies = config.policies}, environment}, router{registry, config.policies.routes} {
        if (config.agent) {
            agent = std::make_unique<Agent>(config, *config.agent, registry, router);
            agentUrl = agent->url();
            stateDir = agent->stateDir();
        }
    }

    Registry registry;
    Router router;
    std::unique_ptr<Agent> agent;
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

const std::string& Service::agentUrl() const noexcept { return parts_->agentUrl; }

const std::filesystem::path& Service::stateDir() const noexcept { return parts_->stateDir; }

void Service::shutdown(TimePoint deadline) {
    std::call_once(parts_->stopped, [&] {
        parts_->agent.reset();
        std::ignore = parts_->registry.drain(deadline);
        parts_->registry.runtime()->events.stop(deadline);
    });
}

}  // namespace switchyard
