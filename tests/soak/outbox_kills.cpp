// Kills a process with SIGKILL again and again while it writes to an outbox, and checks what its sink received.

#include "victim.h"

#include <switchyard/guard/registry.h>
#include <switchyard/outbox/outbox.h>

#include <format>
#include <fstream>
#include <print>
#include <random>
#include <thread>

namespace {

using namespace switchyard;
using namespace std::chrono_literals;

/// One line is one write, so what was noted before a kill is whole and survives it.
void note(const std::filesystem::path& file, const Message& message) {
    std::ofstream{file, std::ios::app} << std::format("{} {} {}\n", message.id, message.key, message.payload);
}

std::vector<Message> notesIn(const std::filesystem::path& file) {
    std::vector<Message> messages;
    std::ifstream input{file};
    for (Message message; input >> message.id >> message.key >> message.payload;) {
        messages.push_back(message);
    }
    return messages;
}

/// Writes until it is killed or, with no writers, delivers what is left.
int serve(const std::filesystem::path& folder, int round, int writers) {
    Registry registry{{.policies = {.defaults = {.outbox = {.backoff = 1ms, .maxBackoff = 5ms, .senders = 16}}}}};
    std::atomic<int> offered = 0;
    const Outbox outbox{folder / "outbox.db", registry.guard("sink"), [&](const Message& message, Call&) {
                            if (++offered % 7 == 0) {
                                return Delivery::unavailable();
                            }
                            note(folder / "received", message);
                            return Delivery::done();
                        }};
    std::vector<std::jthread> threads;
    threads.reserve(static_cast<std::size_t>(writers));
    for (int writer = 0; writer < writers; ++writer) {
        threads.emplace_back([&, writer] {
            for (int index = 0;; ++index) {
                // Payloads rise for each key, from round to round too.
                const std::string key = std::format("{}-{}", writer, index % 8);
                const std::string payload = std::format("{:06}{:09}", round, index);
                const auto id = outbox.put(key, payload);
                if (!id) {
                    std::println(stderr, "refused: {}", id.error().message);
                    std::_Exit(1);
                }
                note(folder / "accepted", {*id, key, payload});
            }
        });
    }
    for (const TimePoint end = std::chrono::steady_clock::now() + 5min;
         outbox.status().messages > 0 && std::chrono::steady_clock::now() < end;) {
        std::this_thread::sleep_for(10ms);
    }
    return outbox.status().messages == 0 && outbox.status().problem.empty() ? 0 : 1;
}

/// Returns whether the process lived until it was killed.
bool runAndKill(const std::filesystem::path& folder, int round, Duration afterFirstAccepted) {
    const std::uintmax_t before = std::filesystem::file_size(folder / "accepted");
    const pid_t child = soak::startVictim([&] { return serve(folder, round, 4); });
    // Every tenth is killed as it starts, while it may be recovering from the kill before.
    const TimePoint giveUp = std::chrono::steady_clock::now() + 30s;
    while (round % 10 != 9 && std::filesystem::file_size(folder / "accepted") == before &&
           std::chrono::steady_clock::now() < giveUp) {
        std::this_thread::sleep_for(1ms);
    }
    std::this_thread::sleep_for(round % 10 == 9 ? afterFirstAccepted / 20 : afterFirstAccepted);
    return soak::killVictim(child);
}

bool judge(const std::filesystem::path& folder, int rounds) {
    const std::vector<Message> accepted = notesIn(folder / "accepted");
    const std::vector<Message> received = notesIn(folder / "received");
    std::map<std::pair<std::string, std::string>, std::string> idOf;
    std::map<std::string, std::string> latestOf;
    int reordered = 0;
    int renamed = 0;
    for (const Message& message : received) {
        reordered += message.payload < std::exchange(latestOf[message.key], message.payload) ? 1 : 0;
        renamed += idOf.try_emplace({message.key, message.payload}, message.id).first->second != message.id ? 1 : 0;
    }
    const std::size_t repeats = received.size() - idOf.size();
    const auto lost = std::ranges::count_if(
        accepted, [&](const Message& message) { return idOf[{message.key, message.payload}] != message.id; });
    std::println("{} kills: {} accepted, {} lost, {} out of order, {} with a changed id, {} delivered again", rounds,
                 accepted.size(), lost, reordered, renamed, repeats);
    return std::ssize(accepted) >= rounds / 2 && !accepted.empty() && lost == 0 && reordered == 0 && renamed == 0;
}

}  // namespace

int main(int argc, char** argv) {
    return soak::run(argc, argv, [](const std::filesystem::path& folder, int rounds) {
        std::ofstream{folder / "accepted"}.flush();
        std::mt19937 random{1};
        bool well = true;
        for (int round = 0; round < rounds && well; ++round) {
            well = runAndKill(folder, round, std::chrono::microseconds{random() % 150'000});
        }
        return well && serve(folder, rounds, 0) == 0 && judge(folder, rounds);
    });
}
