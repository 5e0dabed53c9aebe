// Kills a service with SIGKILL again and again while clients send it changes, and checks each restart.

#include "victim.h"

#include <switchyard/net/http_client.h>
#include <switchyard/protocol/codec.h>
#include <switchyard/switchyard.h>

#include <fstream>
#include <random>
#include <thread>

namespace {

using namespace switchyard;
using namespace std::chrono_literals;

constexpr int clients = 3;

int serve(const std::filesystem::path& folder) {
    Config config{.service = "victim",
                  .instance = "one",
                  .agent = AgentConfig{.listen = {.port = 0}, .stateDir = folder / "state"}};
    for (int client = 0; client < clients; ++client) {
        config.policies.resources[std::format("left{}", client)];
        config.policies.resources[std::format("right{}", client)];
    }
    const Service service{config, {.log = {}}};
    std::ofstream{folder / "url.new"} << service.agentUrl();
    std::filesystem::rename(folder / "url.new", folder / "url");
    pause();
    return 1;
}

std::string wordIn(const std::filesystem::path& file) {
    std::string word;
    std::ifstream{file} >> word;
    return word;
}

/// Each client numbers its changes, and each change sets two overrides that carry the number as their reason.
class Clients {
public:
    explicit Clients(const std::filesystem::path& folder)
        : url_{wordIn(folder / "url")}, token_{wordIn(folder / "state" / "token")} {}
    Clients(const Clients&) = delete;
    Clients& operator=(const Clients&) = delete;
    ~Clients() { loop_.stop(); }

    /// Counts up `acknowledged` until the agent is gone. The first is a resend, if it was stored but not answered.
    void sendUntilKilled(int client, long& acknowledged) {
        while (true) {
            Change change{.id = std::format("{}-{}", client, acknowledged + 1),
                          .reason = std::to_string(acknowledged + 1)};
            for (const char* side : {"left", "right"}) {
                change.edits.push_back({{OverrideKind::Degrade, std::format("{}{}", side, client)}, "{}"});
            }
            if (ask("POST", "/v1/changes", encodeChange(change)).empty()) {
                return;
            }
            ++acknowledged;
        }
    }

    /// The last acknowledged change, or the one after it, must be there whole and be in the audit trail.
    bool findAll(const std::array<long, clients>& acknowledged) {
        const Status status = decodeStatus(ask("GET", "/v1/status"));
        Overrides overrides = status.setup.value_or(Setup{}).overrides;
        const std::vector<ChangeRecord> trail = decodeAudit(ask("GET", "/v1/audit?limit=1"));
        bool well = status.alarms.empty();
        long stored = 0;
        for (int client = 0; const long wanted : acknowledged) {
            const Override left = overrides[{OverrideKind::Degrade, std::format("left{}", client)}];
            const Override right = overrides[{OverrideKind::Degrade, std::format("right{}", client++)}];
            const long found = left.reason.empty() ? 0 : std::stol(left.reason);
            stored += found;
            if (left != right || found < wanted || found > wanted + 1) {
                std::println(stderr, "{} was acknowledged, but the overrides say {} and {}", wanted, left.reason,
                             right.reason);
                well = false;
            }
        }
        return well && (trail.empty() ? 0 : std::stol(trail.front().revision)) == stored;
    }

private:
    /// Empty if no answer came.
    std::string ask(const char* method, const char* path, std::string body = {}) {
        const net::Reply reply =
            http_.fetch({method, url_ + path, {{"Authorization", "Bearer " + token_}}, std::move(body)});
        if (reply && reply->status != 200) {
            std::println(stderr, "refused: {}", reply->body);
            std::_Exit(1);
        }
        return reply ? reply->body : "";
    }

    std::string url_;
    std::string token_;
    net::EventLoop loop_{"clients"};
    net::HttpClient http_{loop_};
};

bool playRound(const std::filesystem::path& folder, Duration life, std::array<long, clients>& acknowledged) {
    std::filesystem::remove(folder / "url");
    const pid_t child = soak::startVictim([&] { return serve(folder); });
    for (int waited = 0; waited < 30'000 && !std::filesystem::exists(folder / "url"); ++waited) {
        std::this_thread::sleep_for(1ms);
    }
    Clients all{folder};
    const bool found = all.findAll(acknowledged);
    std::vector<std::jthread> threads;
    threads.reserve(clients);
    for (int client = 0; long& count : acknowledged) {
        threads.emplace_back([&all, &count, number = client++] { all.sendUntilKilled(number, count); });
    }
    std::this_thread::sleep_for(life);
    return soak::killVictim(child) && found;
}

}  // namespace

int main(int argc, char** argv) {
    return soak::run(argc, argv, [](const std::filesystem::path& folder, int rounds) {
        std::mt19937 random{1};
        std::array<long, clients> acknowledged{};
        for (int round = 0; round <= rounds; ++round) {
            // Some are also killed as they start, while they may be recovering from the kill before.
            if (round % 10 == 0) {
                const pid_t child = soak::startVictim([&] { return serve(folder); });
                std::this_thread::sleep_for(std::chrono::microseconds{random() % 8000});
                if (!soak::killVictim(child)) {
                    return false;
                }
            }
            if (!playRound(folder, std::chrono::microseconds{random() % 40'000}, acknowledged)) {
                return false;
            }
        }
        const long total = std::accumulate(acknowledged.begin(), acknowledged.end(), 0L);
        std::println("{} kills during changes: {} acknowledged, and each restart had them all", rounds, total);
        return total >= rounds / 4;
    });
}
