#include "runner.h"

#include "picture.h"
#include "rig.h"
#include "score.h"

#include <switchyard/store/state_directory.h>

#include <latch>

namespace switchyard::drill {
namespace {

using namespace std::chrono_literals;
using std::chrono::steady_clock;

/// A loop and its client, stopped before either is destroyed.
struct Sender {
    Sender() = default;
    Sender(const Sender&) = delete;
    Sender& operator=(const Sender&) = delete;
    ~Sender() { loop.stop(); }

    net::EventLoop loop{"load"};
    net::HttpClient client{loop};
};

/// Callers that each wait for their answer keep the shop full, and no more than that.
double measureCapacity(const std::filesystem::path& folder) {
    constexpr std::chrono::duration<double> span{3};
    Sender sender;
    const Rig rig{folder, false, sender.client};
    std::atomic<int> answers = 0;
    const TimePoint start = steady_clock::now() + 500ms;
    std::vector<std::jthread> callers;
    while (callers.size() < 24) {
        callers.emplace_back([&] {
            while (steady_clock::now() < start + span) {
                const net::Reply reply = sender.client.fetch({.url = rig.storefront() + "/reviews"});
                const TimePoint now = steady_clock::now();
                answers += reply && reply->status == 200 && now >= start && now < start + span ? 1 : 0;
            }
        });
    }
    callers.clear();
    if (answers == 0) {
        throw std::runtime_error{"the shop answered nothing, so it has no capacity to measure"};
    }
    return answers / span.count();
}

void settle(Shot& shot, const net::Reply& reply, Duration took) {
    const bool isAnswered = reply && reply->status == 200;
    if (isAnswered || (!reply && reply.error() == std::errc::timed_out)) {
        shot.took = took;
    }
    if (took > patience) {
        shot.answer = Answer::Late;
    } else if (isAnswered) {
        shot.answer = reply->body == "whole" ? Answer::Whole : Answer::Degraded;
    } else {
        shot.answer = Answer::Failed;
    }
}

Run play(const Drill& drill, Run run, bool guarded, const std::filesystem::path& folder) {
    std::latch unanswered{std::ssize(run.shots)};
    Sender sender;
    Rig rig{folder, guarded, sender.client};
    const TimePoint zero = steady_clock::now() - Span{}.from;
    const std::jthread load{[&, url = rig.storefront()](const std::stop_token& stop) {
        for (Shot& shot :
             run.shots | std::views::take_while([&](const Shot& /*next*/) { return !stop.stop_requested(); })) {
            const TimePoint due = zero + shot.at;
            std::this_thread::sleep_until(due);
            // It waits past its patience, to learn how late the answer is.
            sender.client.send({.url = url + shot.stream->page,
                                .headers = {{"x-key", shot.key}, {"x-client", shot.client}},
                                .deadline = due + (20 * patience)},
                               [&shot, &unanswered, due](const net::Reply& reply) {
                                   settle(shot, reply, steady_clock::now() - due);
                                   unanswered.count_down();
                               });
        }
    }};
    for (const Drill::Step& step : drill.steps) {
        std::this_thread::sleep_until(zero + step.at);
        step.act(rig);
    }
    unanswered.wait();
    run.journals = rig.journals(zero);
    while (drill.isPending && drill.isPending(run) && steady_clock::now() < zero + drill.length + 30s) {
        std::this_thread::sleep_for(200ms);
        run.journals = rig.journals(zero);
    }
    return run;
}

}  // namespace

bool runDrill(const Drill& drill, std::uint64_t seed, const std::filesystem::path& folder) {
    std::println("{}: {}", drill.name, drill.story);
    const std::filesystem::path home = folder / drill.name;
    if (exists(home) && !is_empty(home) && !exists(home / "drill")) {
        throw std::runtime_error{home.string() +
                                 " is not a drill's folder, and would be emptied; choose another --dir"};
    }
    const StateDirectory claimed{home};
    std::ofstream{home / "drill"} << drill.story << '\n';
    Run planned{{}, {}, drill.scalesToCapacity ? measureCapacity(home / "capacity") : 0};
    planned.shots = schedule(drill, seed, planned.capacity);
    std::println(
        "Each run has the same {} requests, from seed {}.{}", planned.shots.size(), seed,
        drill.scalesToCapacity ? std::format(" The shop's capacity is {:.0f} a second.", planned.capacity) : "");
    std::fflush(stdout);
    const Run careful = play(drill, planned, false, home / "careful");
    const Run guarded = play(drill, planned, true, home / "guarded");

    constexpr std::string_view row = "  {:<34}{:>22}{:>18}{}";
    std::println(row, "", "Timeouts and retries", "Switchyard", "");
    bool met = true;
    for (const auto& [without, with] : std::views::zip(findingsOf(drill, careful), findingsOf(drill, guarded))) {
        std::println(row, with.label, without.figure, with.figure,
                     with.target.empty() ? "" : std::format("   {}: {}", with.met ? "met" : "MISSED", with.target));
        met = met && with.met;
    }
    const std::filesystem::path picture = folder / (drill.name + ".svg");
    if (!(std::ofstream{picture} << pictureOf(drill, careful, guarded) << std::flush)) {
        throw std::runtime_error{"cannot write " + picture.string()};
    }
    std::println("The picture is {}\n", picture.string());
    return met;
}

}  // namespace switchyard::drill
