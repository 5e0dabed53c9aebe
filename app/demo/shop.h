#pragma once

#include "child_process.h"
#include "fault.h"

#include <switchyard/net/http_client.h>

namespace switchyard::demo {

struct Instance {
    std::string service;
    std::string name;
    std::uint16_t port = 0;
    std::uint16_t agentPort = 0;
    std::unique_ptr<ChildProcess> process{};
    /// For a service with no library. The agent is then the gateway's, and it outlasts the service.
    std::unique_ptr<ChildProcess> gateway{};
    std::uint16_t gatewayPort = 0;

    [[nodiscard]] std::string url() const { return "http://127.0.0.1:" + std::to_string(port); }
    [[nodiscard]] std::string publicUrl() const {
        return gateway ? "http://127.0.0.1:" + std::to_string(gatewayPort) : url();
    }
    [[nodiscard]] std::string agentUrl() const { return "http://127.0.0.1:" + std::to_string(agentPort); }
};

/// A target stands for the names that begin with its words: `payments-production` for `payments-production-1`.
[[nodiscard]] inline bool isNamedBy(const std::string& name, std::string_view target) {
    return (name + "-").starts_with(std::string{target} + "-");
}

/// The shop's processes. For one thread, which must last as long as they should.
/// A `target` names a service, an instance, or instances by the start of their names; an unknown one throws.
class Shop {
public:
    /// Starts them all on free ports, with fresh state, each in a subfolder. They accept the token in `folder/token`.
    /// `cluster` is that section of their configs, or empty.
    Shop(std::filesystem::path folder, net::HttpClient& client, std::string cluster);

    [[nodiscard]] bool isClustered() const { return !cluster_.empty(); }
    [[nodiscard]] const Instance& instance(std::string_view name) { return *find(name).front(); }

    [[nodiscard]] const std::vector<Instance>& instances() const { return instances_; }
    [[nodiscard]] std::vector<std::string> urlsOf(std::string_view service) const;

    /// Returns how many running instances got it.
    int inject(std::string_view target, Fault fault);
    /// Starts another instance with fresh state, in place of any of that name.
    void grow(const std::string& service, const std::string& suffix);
    void kill(std::string_view target);
    /// Kills, then starts again on the same ports and state.
    void restart(std::string_view target);

private:
    std::vector<Instance*> find(std::string_view target);
    void start(Instance& instance);
    void startBehindGateway(Instance& instance, const std::filesystem::path& home);
    [[nodiscard]] std::string configOf(const Instance& instance) const;

    std::filesystem::path folder_;
    net::HttpClient* client_;
    std::string cluster_;
    std::vector<Instance> instances_;
};

}  // namespace switchyard::demo
