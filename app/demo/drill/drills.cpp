#include "rig.h"
#include "score.h"

#include <switchyard/policy/breaker_policy.h>
#include <set>

// Each drill: its load, what goes wrong, and what must then hold.
namespace switchyard::drill {
namespace {

using namespace std::chrono_literals;
using demo::Fault;
using Findings = std::vector<Finding>;

Drill::Step injection(Duration at, const char* name, Fault fault) {
    return {at, [=](Rig& rig) { rig.inject(name, fault); }};
}

Score::Filter onPage(std::string_view page) {
    return [page](const Shot& shot) { return shot.stream->page == page; };
}

Finding usefulShare(std::string label, const Score& score, double least) {
    const double share = score.share(score.useful());
    return {std::move(label), percentText(share), "at least " + percentText(least), share >= least};
}

Finding none(std::string label, std::int64_t count) {
    return {std::move(label), std::to_string(count), "none", count == 0};
}

/// The times of the guarded storefront's events that have those words.
std::vector<Duration> timesOf(const Run& run, std::string_view words) {
    std::vector<Duration> times;
    for (const Journal::Entry& entry : run.journals.at("storefront")) {
        if (entry.text.contains(words)) {
            times.push_back(entry.at);
        }
    }
    return times;
}

Drill slowDependency() {
    return {
        .name = "slow-dependency",
        .story = "Inventory hangs for 8 s. Half of the requests do not need it.",
        .watched = "inventory",
        .length = 22s,
        .trouble = {3s, 11s},
        .streams = {{"/product", 150}, {"/search", 150}},
        .steps = {injection(3s, "inventory", Fault::Hang), injection(11s, "inventory", Fault::None)},
        .judge = [](const Drill& drill, const Run& run) {
            return Findings{usefulShare("Searches answered in time", {run, drill.measured(), onPage("/search")}, 0.99)};
        }};
}

/// The one that was running, or had just run, at that time; but no longer than the default policy allows.
std::optional<Duration> openPeriodAt(const Run& run, Duration at) {
    std::optional<Duration> period;
    for (Duration allowed = BreakerPolicy{}.openFor;
         const auto& [opened, probed] :
         std::views::zip(timesOf(run, "inventory open:"), timesOf(run, "inventory half_open:"))) {
        period = opened < at ? std::min(probed - opened, allowed) : period;
        allowed *= 2;
    }
    return period;
}

Drill retryStorm() {
    return {
        .name = "retry-storm",
        .story = "Inventory fails every request for 10 s.",
        .watched = "inventory",
        .length = 34s,
        .trouble = {3s, 13s},
        .streams = {{"/product", 200}},
        .steps = {injection(3s, "inventory", Fault::Fail), injection(13s, "inventory", Fault::None)},
        .judge = [](const Drill& drill, const Run& run) {
            const double times =
                loadOn(run, "inventory", drill.trouble) / loadOn(run, "inventory", {0s, drill.trouble.from});
            const std::optional<Duration> period = openPeriodAt(run, drill.trouble.until);
            return Findings{
                {"That load, against normal", std::format("{:.2f}×", times), "at most 1.2×", times <= 1.2},
                {"Open period at its return", period.transform(timeText).value_or("none"), "recovery within twice that",
                 period && timeToRecover(drill, run).value_or(Duration::max()) <= 2 * *period}};
        }};
}

Drill flashSale() {
    constexpr Span sale{3s, 13s};
    return {.name = "flash-sale",
            .story = "For 10 s, three times as many requests come as the database can serve. A fifth are checkouts.",
            .watched = "database",
            .length = 20s,
            .trouble = sale,
            .scalesToCapacity = true,
            .streams = {{"/checkout", 0.08}, {"/reviews", 0.32}, {"/checkout", 0.52, sale}, {"/reviews", 2.08, sale}},
            .judge = [](const Drill& drill, const Run& run) {
                const double ofCapacity =
                    static_cast<double>(Score{run, drill.trouble}.useful()) / drill.trouble.seconds() / run.capacity;
                const Score checkouts{run, drill.trouble, onPage("/checkout")};
                const Score reviews{run, drill.trouble, onPage("/reviews")};
                return Findings{
                    {"Useful answers, of capacity", percentText(ofCapacity), "at least 85%", ofCapacity >= 0.85},
                    {"Reviews answered in time", percentText(reviews.share(reviews.useful()))},
                    usefulShare("Checkouts answered in time", checkouts, 0.9)};
            }};
}

Drill coldCache() {
    return {
        .name = "cold-cache",
        .story = "The storefront restarts, and loses its cache of 30 products.",
        .watched = "database",
        .length = 6s,
        .trouble = {.from = 2s},
        .streams = {{.page = "/details", .rate = 600, .keys = 30}},
        .steps = {{2s, [](Rig& rig) { rig.restart("storefront"); }}},
        .judge = [](const Drill& drill, const Run& run) {
            std::multiset<std::string> loads;
            for (const Journal::Entry& entry : run.journals.at("database")) {
                if (drill.trouble.contains(entry.at)) {
                    loads.insert(entry.text);
                }
            }
            const std::size_t keys = std::set{std::from_range, loads}.size();
            return Findings{{"Loads from the database", std::format("{} for {} keys", loads.size(), keys),
                             "one for each, and whole again",
                             keys == drill.streams.front().keys && loads.size() == keys && timeToRecover(drill, run)}};
        }};
}

Drill deadMachine() {
    return {.name = "dead-machine",
            .story = "One of three machines is killed, and stays dead. Every request is idempotent.",
            .watched = "payments-2",
            .length = 8s,
            .trouble = {.from = 2s},
            .streams = {{"/quote", 300}},
            .steps = {{2s, [](Rig& rig) { rig.kill("payments-1"); }}},
            .judge = [](const Drill& drill, const Run& run) {
                const Score all{run, {0s, drill.length}};
                return Findings{none("Requests that failed", all.sent - all.useful())};
            }};
}

Drill greedyClient() {
    constexpr Span flood{3s, 11s};
    return {.name = "greedy-client",
            .story = "For 8 s one client sends 1,000 searches a second. A hundred others send 150 together.",
            .watched = "database",
            .length = 18s,
            .trouble = flood,
            .streams = {{"/search", 150}, {.page = "/search", .rate = 1000, .span = flood, .client = "greedy"}},
            .judge = [](const Drill& drill, const Run& run) {
                return Findings{
                    usefulShare("The others answered in time",
                                {run, drill.trouble, [](const Shot& shot) { return shot.client != "greedy"; }}, 0.99)};
            }};
}

std::int64_t missingAtWarehouse(const Run& run, bool acceptedOnly) {
    const std::set heard{std::from_range, run.journals.at("warehouse") | std::views::transform(&Journal::Entry::text)};
    return std::ranges::count_if(run.shots, [&](const Shot& shot) {
        return (shot.isUseful() || !acceptedOnly) && !heard.contains("/cancel " + shot.key);
    });
}

Drill warehouseDown() {
    return {.name = "warehouse-down",
            .story = "The warehouse is killed, and is back 4 s later. Orders are being cancelled.",
            .watched = "warehouse",
            .length = 11s,
            .trouble = {2s, 6s},
            .streams = {{"/cancel", 50}},
            .steps = {{2s, [](Rig& rig) { rig.kill("warehouse"); }}, {6s, [](Rig& rig) { rig.restart("warehouse"); }}},
            .judge =
                [](const Drill& drill, const Run& run) {
                    return Findings{usefulShare("Cancellations accepted", {run, drill.trouble}, 1),
                                    none("Cancellations that never arrived", missingAtWarehouse(run, false))};
                },
            .isPending = [](const Run& run) { return missingAtWarehouse(run, true) > 0; }};
}

Drill badRelease() {
    return {.name = "bad-release",
            .story = "A fifth of the payments, but no VIP's, go to a release that fails; 6 s later, to one that hangs.",
            .watched = "grey",
            .length = 20s,
            .trouble = {.from = 3s},
            .streams = {{"/pay", 240}, {.page = "/pay", .rate = 60, .client = "vip"}},
            .steps = {injection(0s, "grey", Fault::Fail),
                      {3s, &Rig::release},
                      injection(9s, "grey", Fault::Hang),
                      {9s, &Rig::release}},
            .judge = [](const Drill& drill, const Run& run) {
                const std::vector<Duration> withdrawals = timesOf(run, "grey was withdrawn");
                const auto withdrawal = [&](const char* label, Span release) {
                    const auto found = std::ranges::find_if(withdrawals, std::bind_front(&Span::contains, release));
                    if (found == withdrawals.end()) {
                        return Finding{label, "never", "withdrawn", false};
                    }
                    return Finding{label, timeText(*found - release.from), "withdrawn, and called no more",
                                   loadOn(run, "grey", {*found + 500ms, release.until}) == 0};
                };
                return Findings{
                    usefulShare("VIPs answered in time",
                                {run, drill.measured(), [](const Shot& shot) { return shot.client == "vip"; }}, 1),
                    none("VIPs' payments that reached grey",
                         std::ranges::count_if(run.journals.at("grey"),
                                               [](const Journal::Entry& entry) { return entry.text.contains("vip"); })),
                    withdrawal("The first is withdrawn after", {3s, 9s}),
                    withdrawal("The second is withdrawn after", {9s, drill.length})};
            }};
}

}  // namespace

std::span<const Drill> allDrills() {
    static const std::array drills{slowDependency(), retryStorm(),   flashSale(),     coldCache(),
                                   deadMachine(),    greedyClient(), warehouseDown(), badRelease()};
    return drills;
}

}  // namespace switchyard::drill
