#include "supervisor.h"

#include "cluster_script.h"

#include <switchyard/base/text.h>
#include <switchyard/control/secrets.h>
#include <switchyard/net/http_server.h>
#include <switchyard/policy/config.h>
#include <switchyard/store/state_directory.h>

#include <csignal>
#include <format>
#include <fstream>
#include <print>
#include <sstream>

namespace switchyard::demo {
namespace {

std::string firstWordOf(const std::filesystem::path& file) {
    std::string word;
    std::ifstream{file} >> word;
    return word;
}

bool hasDisplay() {
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY"}, [](const char* name) {
        const char* value = std::getenv(name);
        return value != nullptr && *value != '\0';
    });
}

StateDirectory claim(const std::filesystem::path& folder) try {
    return StateDirectory{folder};
} catch (const StateDirectoryInUse&) {
    throw std::runtime_error{
        std::format("a demo is already running in {}; for another, pass --dir FOLDER", folder.string())};
}

class StopOnExit {
public:
    explicit StopOnExit(net::EventLoop& loop) : loop_{&loop} {}
    StopOnExit(const StopOnExit&) = delete;
    StopOnExit& operator=(const StopOnExit&) = delete;
    ~StopOnExit() { loop_->stop(); }

private:
    net::EventLoop* loop_;
};

/// Commands arrive on the loop and run on the main thread, which owns the shop's processes.
class Supervisor {
public:
    explicit Supervisor(Options options) : options_{std::move(options)} {
        load_.setRate(options_.rate);
        std::ofstream{folder_.path() / "control"} << "http://127.0.0.1:" << commands_.port() << '\n';
    }

    int run(const sigset_t& endingSignals) {
        std::println("The shop is up. Its agents:\n{}", listAgents());
        explain();
        if (options_.console) {
            startConsole();
        }
        if (options_.story) {
            story_.emplace(backends_ ? clusterScript(shop_, load_, *backends_, client_, token_)
                                     : shopScript(shop_, load_));
        }
        constexpr timespec pause{0, 50'000'000};
        while (sigtimedwait(&endingSignals, nullptr, &pause) < 0) {
            runCommands();
            if (story_) {
                story_->advance();
            }
            if (const auto code = console_ ? console_->exitCode() : std::nullopt) {
                if (!options_.keep || *code != 0) {
                    return *code;
                }
                console_.reset();
                std::println("\nThe shop keeps running. Ctrl+C ends it.");
            }
        }
        return 0;
    }

private:
    [[nodiscard]] std::string listAgents() const {
        std::string text;
        for (const Instance& instance : shop_.instances()) {
            text += std::format("  {:<22} {}\n", instance.name, instance.agentUrl());
        }
        return text;
    }

    [[nodiscard]] std::filesystem::path writeEnvironment() const {
        std::filesystem::path file = folder_.path() / "demo.yaml";
        std::ofstream output{file};
        output << "version: 1\ncolour: green\nagents:\n";
        if (backends_) {
            output << std::format("  - \"{}\"\n", shop_.instances().front().agentUrl());
            return file;
        }
        for (const Instance& instance : shop_.instances()) {
            output << std::format("  - {{url: \"{}\", service: {}}}\n", instance.agentUrl(), instance.service);
        }
        return file;
    }

    void explain() const {
        std::print(
            "Reach it:\n  export SWITCHYARD_TOKEN=$(cat '{0}') SWITCHYARD_ENV='{5}'\n"
            "  curl -H \"Authorization: Bearer $SWITCHYARD_TOKEN\" {1}/v1/resources/product\n  {2} status\n"
            "Break something:\n  {3} --dir '{4}' fault inventory hang\n",
            (folder_.path() / "token").string(), shop_.instances().back().agentUrl(),
            consoleProgram().replace_filename("yardctl").string(), ChildProcess::thisProgram().string(),
            folder_.path().string(), writeEnvironment().string());
    }

    static std::filesystem::path consoleProgram() { return ChildProcess::thisProgram().replace_filename("switchyard"); }

    void startConsole() {
        if (!std::filesystem::exists(consoleProgram())) {
            throw std::runtime_error{consoleProgram().string() + " is not built; build it, or pass --no-console"};
        }
        ChildProcess::Launch launch{consoleProgram(),
                                    {"--env", writeEnvironment(), "--history", folder_.path() / "history"},
                                    {{"SWITCHYARD_TOKEN", token_}}};
        if (!hasDisplay()) {
            const auto file = options_.screenshot.empty() ? folder_.path() / "console.png" : options_.screenshot;
            std::println("\nThere is no display, so the console runs unseen for {} and reports here.",
                         formatDuration(Story::length));
            launch.environment.insert({{"QT_QPA_PLATFORM", "offscreen"}, {"XDG_RUNTIME_DIR", folder_.path()}});
            launch.arguments.insert(launch.arguments.end(), {"--print", "--screenshot", file, "--quit-after",
                                                             std::to_string(Story::length.count())});
        }
        console_ = std::make_unique<ChildProcess>(launch);
    }

    void receive(const std::shared_ptr<net::Exchange>& exchange) {
        if (!equalInConstantTime(net::headerValue(exchange->request().headers, "Authorization"), "Bearer " + token_)) {
            exchange->respond({.status = 401, .body = "wrong token"});
            return;
        }
        exchange->readAll(1000, [this, exchange](std::string command) {
            const std::scoped_lock lock{mutex_};
            waiting_.emplace_back(std::move(command), exchange);
        });
    }

    void runCommands() {
        std::unique_lock lock{mutex_};
        const auto commands = std::exchange(waiting_, {});
        lock.unlock();
        for (const auto& [command, exchange] : commands) {
            try {
                exchange->respond({.body = execute(command)});
            } catch (const std::exception& error) {
                exchange->respond({.status = 400, .body = error.what()});
            }
        }
    }

    std::string execute(const std::string& command) {
        std::string verb;
        std::string target;
        std::string value;
        std::istringstream{command} >> verb >> target >> value;
        std::string answer;
        if (verb == "agents") {
            answer = listAgents();
        } else if (verb == "counts") {
            for (const auto& [key, count] : load_.counts()) {
                answer += std::format("{:>9} {}\n", count, key);
            }
        } else if (verb == "load") {
            load_.setRate(std::stoi(target));
        } else if (backends_ && (verb == "kill" || verb == "restart") && backends_->kill(target)) {
            backends_->start(verb == "restart" ? target : "");
        } else if (verb == "kill") {
            shop_.kill(target);
        } else if (verb == "restart") {
            shop_.restart(target);
        } else if (const auto fault = parseEnum<Fault>(value); verb == "fault" && fault) {
            if (shop_.inject(target, *fault) == 0) {
                throw std::invalid_argument{target + " is not running; restart it first"};
            }
            if (story_) {
                story_->end();
                story_.reset();
                shop_.inject(target, *fault);
                answer = "The story has stopped, so that it does not undo this.\n";
            }
        } else {
            throw std::invalid_argument{"unknown command"};
        }
        return answer;
    }

    Options options_;
    StateDirectory folder_ = claim(options_.folder);
    std::string token_ = firstWordOf(folder_.createOnce("token", randomHex(32) + "\n"));
    net::EventLoop loop_{"demo"};
    net::HttpClient client_{loop_};
    std::unique_ptr<Backends> backends_ =
        options_.cluster ? std::make_unique<Backends>(folder_.path() / "cluster") : nullptr;
    Shop shop_{folder_.path(), client_, backends_ ? backends_->config() : ""};
    LoadGenerator load_{loop_, shop_};
    std::optional<Story> story_;
    std::unique_ptr<ChildProcess> console_;
    std::mutex mutex_;
    std::vector<std::pair<std::string, std::shared_ptr<net::Exchange>>> waiting_;
    net::HttpServer commands_{loop_, {}, [this](const std::shared_ptr<net::Exchange>& exchange) { receive(exchange); }};
    StopOnExit stopLoopFirst_{loop_};
};

}  // namespace

int supervise(const Options& options) {
    sigset_t endingSignals;
    sigemptyset(&endingSignals);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        sigaddset(&endingSignals, signal);
    }
    pthread_sigmask(SIG_BLOCK, &endingSignals, nullptr);
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    return Supervisor{options}.run(endingSignals);
}

std::string sendCommand(const std::filesystem::path& folder, const std::vector<std::string>& words) {
    net::EventLoop loop{"demo"};
    net::HttpClient client{loop};
    const StopOnExit stopLoopFirst{loop};
    const net::Reply reply = client.fetch({.method = "POST",
                                           .url = firstWordOf(folder / "control"),
                                           .headers = {{"Authorization", "Bearer " + firstWordOf(folder / "token")}},
                                           .body = joinedBy(words, " ")});
    if (!reply || reply->status != 200) {
        throw std::runtime_error{reply ? reply->body : std::format("no demo is running in {}", folder.string())};
    }
    return reply->body;
}

}  // namespace switchyard::demo
