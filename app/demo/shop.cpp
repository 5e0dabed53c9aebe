#include "shop.h"

#include "shop_configs.h"

#include <switchyard/base/text.h>

#include <format>
#include <fstream>
#include <sstream>

namespace switchyard::demo {

namespace {

/// Zero until the log has those words, and a URL after them.
std::uint16_t portAfter(const std::string& words, const std::filesystem::path& log) {
    const std::string mark = words + " http://127.0.0.1:";
    std::ifstream input{log};
    std::uint16_t port = 0;
    for (std::string line; port == 0 && std::getline(input, line) && !input.eof();) {
        if (const std::size_t place = line.find(mark); place != std::string::npos) {
            std::istringstream{line.substr(place + mark.size())} >> port;
        }
    }
    return port;
}

}  // namespace

Shop::Shop(std::filesystem::path folder, net::HttpClient& client, std::string cluster)
    : folder_{std::move(folder)}, client_{&client}, cluster_{std::move(cluster)} {
    // Each after those it calls, so that their ports are known.
    const std::vector<std::pair<std::string, std::vector<std::string>>> plan{
        {"inventory", {"1"}},      {"payments", {"staging", "grey", "production-1", "production-2"}},
        {"shipping", {"1"}},       {"catalog", {"1", "2"}},
        {"orders", {"1", "2"}},    {"checkout", {"1", "2"}},
        {"storefront", {"1", "2"}}};
    for (const auto& [service, suffixes] : plan) {
        for (const std::string& suffix : suffixes) {
            grow(service, suffix);
        }
    }
}

void Shop::grow(const std::string& service, const std::string& suffix) {
    Instance instance{service, std::format("{}-{}", service, suffix)};
    std::erase_if(instances_, [&](const Instance& other) { return other.name == instance.name; });
    std::filesystem::remove_all(folder_ / "instances" / instance.name);
    start(instance);
    instances_.push_back(std::move(instance));
}

std::string Shop::configOf(const Instance& instance) const {
    std::string text = std::format(
        "service: {}\ninstance: {}\nagent:\n  listen: 127.0.0.1:{}\n  state_dir: state\n"
        "  tokens: [{{name: demo, role: operator, file: ../../token}}]\n{}{}",
        instance.service, instance.name, instance.agentPort, cluster_, shopConfigs().at(instance.service));
    ByName<std::string> values{{"scope", isClustered() ? "fleet" : "instance"}, {"unguarded", instance.url()}};
    for (const Instance& other : instances_) {
        values[other.name] = other.url();
    }
    return filledIn(std::move(text), values);
}

void Shop::start(Instance& instance) {
    const std::filesystem::path home = folder_ / "instances" / instance.name;
    std::filesystem::create_directories(home);
    if (instance.service == "shipping") {
        startBehindGateway(instance, home);
        return;
    }
    std::ofstream{home / "switchyard.yaml"} << configOf(instance);

    std::vector<std::string> arguments{"serve", home / "switchyard.yaml", std::to_string(instance.port)};
    for (const Instance& peer : instances_) {
        arguments.insert(arguments.end(), {"--peer", peer.service, peer.publicUrl()});
    }
    instance.process = std::make_unique<ChildProcess>(
        ChildProcess::Launch{.program = ChildProcess::thisProgram(), .arguments = arguments, .log = home / "log"});
    if (!(std::istringstream{instance.process->readLine()} >> instance.port >> instance.agentPort)) {
        throw std::runtime_error{std::format("{} did not start; see {}", instance.name, (home / "log").string())};
    }
}

void Shop::startBehindGateway(Instance& instance, const std::filesystem::path& home) {
    const auto launch = [&](const char* program, std::vector<std::string> arguments, const char* log) {
        return std::make_unique<ChildProcess>(
            ChildProcess::Launch{.program = ChildProcess::thisProgram().replace_filename(program),
                                 .arguments = std::move(arguments),
                                 .log = home / log});
    };
    // The folder is there so that a list of processes shows whose it is.
    instance.process = launch("switchyard-demo-shipping", {std::to_string(instance.port), home}, "log");
    if (!(std::istringstream{instance.process->readLine()} >> instance.port)) {
        throw std::runtime_error{std::format("{} did not start; see {}", instance.name, (home / "log").string())};
    }
    if (instance.gateway) {
        return;
    }
    std::ofstream{home / "switchyard.yaml"} << configOf(instance);
    instance.gateway = launch("switchyard-gateway", {"--config", home / "switchyard.yaml"}, "gateway.log");
    while (instance.gatewayPort == 0 || instance.agentPort == 0) {
        if (instance.gateway->exitCode()) {
            throw std::runtime_error{std::format("the gateway did not start; see {}", (home / "gateway.log").string())};
        }
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
        instance.gatewayPort = portAfter("listens on", home / "gateway.log");
        instance.agentPort = portAfter("is at", home / "gateway.log");
    }
}

std::vector<std::string> Shop::urlsOf(std::string_view service) const {
    std::vector<std::string> urls;
    for (const Instance& instance : instances_) {
        if (instance.service == service) {
            urls.push_back(instance.publicUrl());
        }
    }
    return urls;
}

std::vector<Instance*> Shop::find(std::string_view target) {
    std::vector<Instance*> found;
    std::vector<std::string_view> names;
    for (Instance& instance : instances_) {
        if (isNamedBy(instance.name, target)) {
            found.push_back(&instance);
        }
        names.insert(names.end(), {instance.service, instance.name});
    }
    if (found.empty()) {
        std::ranges::sort(names);
        names.erase(std::ranges::unique(names).begin(), names.end());
        throw std::invalid_argument{std::format("the shop has no \"{}\"; {}", target, suggest(target, names))};
    }
    return found;
}

int Shop::inject(std::string_view target, Fault fault) {
    int reached = 0;
    for (const Instance* instance : find(target)) {
        const net::Request request{.method = "POST",
                                   .url = std::format("{}/fault/{}", instance->url(), nameOf(fault)),
                                   .deadline = std::chrono::steady_clock::now() + std::chrono::seconds{3}};
        reached += instance->process && !instance->process->exitCode() && client_->fetch(request) ? 1 : 0;
    }
    return reached;
}

void Shop::kill(std::string_view target) {
    for (Instance* instance : find(target)) {
        instance->process.reset();
    }
}

void Shop::restart(std::string_view target) {
    for (Instance* instance : find(target)) {
        instance->process.reset();
        start(*instance);
    }
}

}  // namespace switchyard::demo
