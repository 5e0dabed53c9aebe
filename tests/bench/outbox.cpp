// Times the outbox and write-behind on the disk of the temporary folder, beside a bare write and sync.

#include "support/harness.h"

#include <switchyard/guard/registry.h>

#include <fcntl.h>
#include <unistd.h>

#include <format>
#include <print>

namespace {

using namespace switchyard;
using namespace switchyard::bench;

template <class Action>
void report(std::string_view name, int count, const Action& action) {
    const TimePoint start = std::chrono::steady_clock::now();
    action();
    std::println("{:<58}{:>12.0f}", name, count / millisSince(start) * 1000);
}

void awaitEmpty(const Outbox& outbox) {
    while (outbox.status().messages > 0) {
        std::this_thread::sleep_for(1ms);
    }
}

bool measure(const std::filesystem::path& folder) {
    const std::string payload(200, 'x');
    const Policies policies{.defaults = {.outbox = {.maxMessages = 2'000'000, .maxBytes = std::int64_t{1} << 30}}};
    const Rules held{.policies = policies, .degradedNames = {"sink"}};
    Registry registry{held, {.log = {}}};
    const auto open = [&](const std::string& name) {
        return Outbox{folder / name, registry.guard("sink"), [](const Message&, Call&) { return Delivery::done(); }};
    };
    std::atomic<bool> sound = true;

    std::println("{:<58}{:>12}", "Messages of 200 bytes", "a second");
    report("A bare write and fdatasync", 1000, [&] {
        const int file = ::open((folder / "bare").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
        for (int turn = 0; turn < 1000; ++turn) {
            sound = ::write(file, payload.data(), payload.size()) > 0 && ::fdatasync(file) == 0 && sound;
        }
        ::close(file);
    });
    for (const int threads : {1, 32}) {
        const Outbox outbox = open(std::format("threads-{}", threads));
        report(std::format("put, {} at a time", threads), threads * 1000, [&] {
            std::vector<std::jthread> writers(static_cast<std::size_t>(threads));
            std::ranges::generate(writers, [&] {
                return std::jthread{[&] {
                    for (int turn = 0; turn < 1000; ++turn) {
                        sound = outbox.put("key", payload) && sound;
                    }
                }};
            });
        });
    }
    for (const auto& shape : {std::pair{2000, 1}, {50'000, 50'000}, {500'000, 1000}}) {
        const int messages = shape.first;
        const int keys = shape.second;
        registry.apply(held);
        const std::string name = std::format("{} messages of {} keys", messages, keys);
        Outbox outbox = open(name);
        report("putAsync, " + name, messages, [&] {
            for (int turn = 1; turn < messages; ++turn) {
                std::ignore = outbox.putAsync(std::to_string(turn % keys), payload);
            }
            sound = outbox.put("0", payload) && outbox.status().messages == messages && sound;
        });
        outbox.close(never);
        report("  read at the start", messages, [&] { outbox = open(name); });
        registry.apply({.policies = policies});
        while (outbox.status().delivered == 0) {
            std::this_thread::sleep_for(100us);
        }
        report("  delivered", messages, [&] { awaitEmpty(outbox); });
    }
    const WriteBehind writes{open("behind"), [](const Message&) {}};
    report("Write-behind, direct", 1'000'000, [&] {
        for (int turn = 0; turn < 1'000'000; ++turn) {
            const auto written = writes.write("key", payload);
            sound = written && !written->queued && sound;
        }
    });
    return sound;
}

}  // namespace

int main() { return bench::runInScratchFolder(measure); }
