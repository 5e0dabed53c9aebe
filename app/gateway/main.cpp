#include <switchyard/base/platform.h>
#include <switchyard/base/text.h>
#include <switchyard/config/load_config.h>
#include <switchyard/gateway/gateway.h>
#include <switchyard/gateway/quick_config.h>

#include <CLI/CLI.hpp>

#include <csignal>
#include <format>
#include <print>

namespace {

using namespace switchyard;
using namespace switchyard::gateway;

/// The message cites a config that the user has not seen.
std::string inTermsOfOptions(std::string_view message) {
    for (const auto& [key, option] : {std::pair<std::string_view, const char*>{"gateway.listen: ", "--listen"},
                                      {"gateway.paths.0.to: ", "--to"},
                                      {"gateway.paths.0: ", "--to"},
                                      {"gateway.access_log: ", "--access-log"},
                                      {"agent.listen: ", "--agent"},
                                      {" service: ", "--service"}}) {
        if (const std::size_t place = message.find(key); place != std::string_view::npos) {
            return std::format("{}: {}", option, message.substr(place + key.size()));
        }
    }
    return std::string{message};
}

void serve(const Config& config) {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        sigaddset(&signals, signal);
    }
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    allowAllFiles();

    Gateway gateway{config};
    std::println(stderr, "switchyard: gateway of {} listens on {}", printable(config.service), gateway.url());
    for (int signal = sigwaitinfo(&signals, nullptr); signal != SIGINT && signal != SIGTERM;
         signal = sigwaitinfo(&signals, nullptr)) {
        if (signal == SIGHUP) {
            gateway.service().reload();
        }
    }
    const TimePoint deadline = gateway.drain();
    std::fputs("switchyard: ending once the present requests are done; a second signal ends it now\n", stderr);
    constexpr timespec pause{0, 10'000'000};
    while (!gateway.isDrained()) {
        const int signal = sigtimedwait(&signals, nullptr, &pause);
        if (signal == SIGINT || signal == SIGTERM || std::chrono::steady_clock::now() >= deadline) {
            std::fputs("switchyard: warning: the connections that are left are cut off\n", stderr);
            return;
        }
    }
}

int runGateway(int argc, char** argv) {
    CLI::App app{"An HTTP/1.1 proxy that gives a service in any language Switchyard's guards, routes and agent."};
    app.set_version_flag("--version", SWITCHYARD_VERSION);
    app.footer("SIGHUP reloads the file at once. SIGTERM and Ctrl+C let requests finish, and then end it.");
    std::filesystem::path file;
    CLI::Option* fromFile =
        app.add_option("--config", file, "A config with a gateway section, reloaded when it changes")
            ->type_name("FILE");

    QuickStart start;
    bool onlyPrint = false;
    const auto quick = [&](const char* name, std::string& value, const char* type, const char* help) {
        return app.add_option(name, value, help)->type_name(type)->group("Without a file")->excludes(fromFile);
    };
    CLI::Option* listen = quick("--listen", start.listen, "ADDRESS", "Where clients connect, such as 127.0.0.1:8080");
    CLI::Option* to = quick("--to", start.to, "URL", "The service to protect")->needs(listen);
    listen->needs(to);
    quick("--service", start.service, "NAME", "Its name in the console; by default the URL's host, or gateway-PORT");
    quick("--agent", start.agent, "ADDRESS", "Where the agent listens, or off; by default 127.0.0.1:7700");
    quick("--state-dir", start.stateDir, "FOLDER", "Where the agent keeps its token and overrides");
    quick("--access-log", start.accessLog, "FILE", "A file, or stdout");
    quick("--ca-file", start.caFile, "FILE", "The authority of an https URL, in place of the system's");
    app.add_flag("--print-config", onlyPrint, "Print these options as a config file, and end")
        ->group("Without a file")
        ->needs(to);
    try {
        app.parse(argc, argv);
        if (fromFile->empty() && to->empty()) {
            throw CLI::ValidationError{"Give --config FILE, or --listen ADDRESS --to URL."};
        }
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    if (!fromFile->empty()) {
        serve(loadConfig(file));
        return 0;
    }
    try {
        const std::string text = quickConfigOf(start);
        const Config config = parseConfig(text, "options");
        onlyPrint ? std::print("{}", text) : serve(config);
    } catch (const ConfigError& error) {
        throw ConfigError{inTermsOfOptions(error.what())};
    }
    return 0;
}

}  // namespace

int main(int argc, char** argv) try { return runGateway(argc, argv); } catch (const std::exception& error) {
    std::cerr << "switchyard-gateway: " << switchyard::printable(error.what()) << '\n';
    return 1;
}
