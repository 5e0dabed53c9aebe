#include "drill/parts.h"
#include "drill/runner.h"
#include "fault.h"
#include "serve.h"
#include "supervisor.h"

#include <switchyard/base/platform.h>
#include <switchyard/base/text.h>
#include <switchyard/store/state_directory.h>

#include <CLI/CLI.hpp>

#include <iostream>

namespace {

using namespace switchyard;
using namespace switchyard::demo;

void addCommands(CLI::App& app, const CLI::Validator& rates) {
    const auto addTarget = [](CLI::App* command) {
        command->add_option("target", "A service or an instance, such as inventory or payments-grey")->required();
        return command;
    };
    const auto faults = namesOf(Fault{});
    addTarget(app.add_subcommand("fault", "Make a service of the running demo misbehave, and stop the story"))
        ->add_option("fault")
        ->required()
        ->check(CLI::IsMember(std::vector<std::string>{faults.begin(), faults.end()}));
    addTarget(app.add_subcommand("kill", "Kill its processes with SIGKILL"));
    addTarget(app.add_subcommand("restart", "Kill them, then start them on the same ports and state"));
    app.add_subcommand("load", "Set the requests a second; 0 pauses")->add_option("rate")->required()->check(rates);
    app.add_subcommand("counts", "Print the load generator's own counts");
    app.add_subcommand("agents", "Print the agents' addresses");
}

/// Each runs as it is parsed, and ends the program with its exit code.
void addDrills(CLI::App& app, const Options& options) {
    struct Given {
        std::string name;
        std::uint64_t seed = 1;
        drill::Part part;
        std::vector<std::pair<std::string, std::string>> peers;
    };
    const auto given = std::make_shared<Given>();
    std::vector names{std::from_range, drill::allDrills() | std::views::transform(&drill::Drill::name)};
    names.emplace_back("all");
    CLI::App* command =
        app.add_subcommand("drill", "Run a shop through a failure with and without Switchyard, and draw both");
    command->add_option("name", given->name)->required()->check(CLI::IsMember(names));
    command->add_option("--seed", given->seed, "Of the load")->capture_default_str();
    command->callback([given, &options] {
        allowAllFiles();
        const auto folder = std::filesystem::absolute(
            options.folder.empty() ? StateDirectory::defaultFor("demo", "drills") : options.folder);
        bool met = true;
        for (const drill::Drill& each : drill::allDrills()) {
            met = ((given->name != "all" && given->name != each.name) || drill::runDrill(each, given->seed, folder)) &&
                  met;
        }
        throw CLI::RuntimeError{met ? 0 : 3};
    });

    CLI::App* part = app.add_subcommand("drill-part")->group("");
    part->add_option("name", given->part.name)->required();
    part->add_option("folder", given->part.folder)->required();
    part->add_option("port", given->part.port)->required();
    part->add_option("--peer", given->peers);
    part->add_flag("--guarded", given->part.guarded);
    part->callback([given] {
        given->part.urls.insert_range(given->peers);
        drill::servePart(given->part);
    });
}

int runDemo(int argc, char** argv) {
    CLI::App app{"A small shop of real processes, with load and faults, to watch in the Switchyard console."};
    app.fallthrough()->require_subcommand(0, 1);
    const CLI::Validator rates = CLI::Range{0, 2000}.description("0 to 2000");
    Options options;
    app.add_option("--dir", options.folder, "Where it keeps its token, configs, state and logs");
    app.add_option("--rate", options.rate, "Requests a second")->check(rates)->capture_default_str();
    app.add_option("--screenshot", options.screenshot, "With no display: where to save the console's picture");
    app.add_flag("--cluster", options.cluster, "Add etcd and Redis, and tell their story");
    app.add_flag("--keep", options.keep, "Keep the shop running after the console has ended");
    app.add_flag_callback("--no-story", [&] { options.story = false; }, "Break nothing unless told to");
    app.add_flag_callback("--no-console", [&] { options.console = false; }, "Run the shop alone, until interrupted");
    addCommands(app, rates);
    addDrills(app, options);

    std::filesystem::path config;
    std::uint16_t port = 0;
    std::vector<std::pair<std::string, std::string>> peerList;
    CLI::App* instance = app.add_subcommand("serve")->group("");
    instance->add_option("config", config)->required();
    instance->add_option("port", port)->required();
    instance->add_option("--peer", peerList);
    CLI11_PARSE(app, argc, argv);

    if (instance->parsed()) {
        Peers peers;
        for (const auto& [service, url] : peerList) {
            peers[service].push_back(url);
        }
        serve(config, port, peers);
    }
    options.folder =
        std::filesystem::absolute(options.folder.empty() ? StateDirectory::defaultFor("demo", "shop") : options.folder);
    if (app.get_subcommands().empty()) {
        return supervise(options);
    }
    const CLI::App& command = *app.get_subcommands().front();
    std::vector<std::string> words{command.get_name()};
    for (const CLI::Option* option : command.parse_order()) {
        words.push_back(option->as<std::string>());
    }
    std::cout << sendCommand(options.folder, words);
    return 0;
}

}  // namespace

int main(int argc, char** argv) try { return runDemo(argc, argv); } catch (const std::exception& error) {
    std::cerr << "switchyard-demo: " << switchyard::printable(error.what()) << '\n';
    return 1;
}
