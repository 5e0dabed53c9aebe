// Times whole runs of yardctl against fleets of three sizes, whose agents run in this process.

#include "support/harness.h"

#include <format>
#include <fstream>
#include <print>

namespace {

using namespace switchyard;
using namespace switchyard::bench;

void measureFleet(const std::filesystem::path& folder, int agents, int resources) {
    constexpr int toAService = 20;
    const std::filesystem::path environment = folder / "fleet.yaml";
    std::vector<std::unique_ptr<Service>> services;
    std::string list = "agents:\n";
    for (int index = 0; index < agents; ++index) {
        const std::string name = std::format("s{}", index / toAService);
        const Config config = parseConfig(configOf(name, std::format("i{}-{}", agents, index), resources), environment);
        Service& service = *services.emplace_back(std::make_unique<Service>(config, Environment{.log = {}}));
        for (const auto& [resource, policy] : config.policies.resources) {
            service.guard(resource).tryEnter().succeed();
        }
        list += std::format("  - {{url: '{}', service: {}}}\n", service.agentUrl(), name);
    }
    std::ofstream{environment} << list;
    std::print("{:>20}", std::format("{} × {}", agents, resources));
    for (const char* words :
         {"status", "degrade s0 r1 -r bench -y", "undo -y", "overrides", "events --audit", "export s0"}) {
        const std::string command = std::format("SWITCHYARD_TOKEN=$BENCH_TOKEN '" YARDCTL "' --env '{}' {} >/dev/null",
                                                environment.string(), words);
        std::print("{:>11.0f}", medianMillis(5, [&] {
                       // NOLINTNEXTLINE(bugprone-command-processor): the command is made here
                       if (std::system(command.c_str()) != 0) {
                           throw std::runtime_error{command + " failed"};
                       }
                   }));
    }
    std::println();
}

}  // namespace

int main() {
    return runInScratchFolder([](const std::filesystem::path& folder) {
        std::println("\nyardctl, from start to exit; medians in ms\n{:>20}{:>11}{:>11}{:>11}{:>11}{:>11}{:>11}",
                     "Agents × resources", "status", "degrade", "undo", "overrides", "audit", "export");
        measureFleet(folder, 20, 50);
        measureFleet(folder, 200, 50);
        measureFleet(folder, 4, 2000);
        return true;
    });
}
