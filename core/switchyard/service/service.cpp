#include <switchyard/service/service.h>

#include <switchyard/agent/agent.h>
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

void Service::addListener(Listener listener) { parts_->registry.addListener(std::move(listener)); }

const std::string& Service::agentUrl() const noexcept { return parts_->agentUrl; }

const std::filesystem::path& Service::stateDir() const noexcept { return parts_->stateDir; }

void Service::shutdown(TimePoint deadline) {
    std::call_once(parts_->stopped, [&] {
        parts_->agent.reset();
        parts_->registry.runtime()->events.stop(deadline);
    });
}

}  // namespace switchyard
