#include <switchyard/base/text.h>
#include <switchyard/config/load_config.h>
#include <switchyard/gateway/gateway.h>
#include <switchyard/gateway/quick_config.h>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <csignal>

#include <sys/resource.h>

namespace {

using namespace switchyard;
using namespace switchyard::gateway;

Config configOf(const QuickStart& start) try {
    return parseConfig(quickConfigOf(start), "options");
} catch (const ConfigError& error) {
    // The text that it cites is not one that the user has seen.
    const std::string_view message = error.what();
    for (const auto& [key, option] : {std::pair<std::string_view, const char*>{" gateway.listen: ", "--listen"},
                                      {" gateway.paths.0.to: ", "--to"},
                                      {" gateway.paths.0: ", "--to"},
                                      {" gateway.access_log: ", "--access-log"},
                                      {" agent.listen: ", "--agent"},
                                      {" service: ", "--service"}}) {
        if (const std::size_t place = message.find(key); place != std::string_view::npos) {
            throw ConfigError{fmt::format("{}: {}", option, message.substr(place + key.size()))};
        }
    }
    throw;
}

void allowAllFiles() {
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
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
    fmt::print(stderr, "switchyard: gateway of {} listens on {}\n", printable(config.service), gateway.url());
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
    app.add_flag("--print-config", onlyPrint, "Print these options as a config file, and end")
        ->group("Without a file")
        ->needs(to);
    CLI11_PARSE(app, argc, argv);
    if (fromFile->empty() && to->empty()) {
        throw std::invalid_argument{"give --config FILE, or --listen ADDRESS --to URL; --help says more"};
    }

    const Config config = fromFile->empty() ? configOf(start) : loadConfig(file);
    if (onlyPrint) {
        fmt::print("{}", quickConfigOf(start));
    } else {
        serve(config);
    }
    return 0;
}

}  // namespace

int main(int argc, char** argv) try { return runGateway(argc, argv); } catch (const std::exception& error) {
    std::cerr << "switchyard-gateway: " << switchyard::printable(error.what()) << '\n';
    return 1;
}
