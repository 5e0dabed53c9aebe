#pragma once

#include "journal.h"

#include <switchyard/policy/route_policy.h>

#include <functional>
#include <optional>
#include <ranges>
#include <span>

namespace switchyard::drill {

class Rig;

/// An answer that takes longer is of no use.
inline constexpr std::chrono::seconds patience{1};

/// In a drill's own time, whose zero comes after a second of warming up.
struct Span {
    Duration from = -std::chrono::seconds{1};
    Duration until = Duration::max();

    [[nodiscard]] bool contains(Duration at) const { return at >= from && at < until; }
    [[nodiscard]] double seconds() const { return std::chrono::duration<double>{until - from}.count(); }
};

/// Requests that arrive at random, whether or not earlier ones have been answered.
struct Stream {
    std::string page;
    /// A second or, if the drill says so, in multiples of the shop's capacity.
    double rate = 0;
    Span span{};
    /// With none, each request has a key of its own.
    std::uint64_t keys = 0;
    /// With none, one of a hundred.
    std::string client{};
};

enum class Answer : std::uint8_t { Whole, Degraded, Failed, Late };

/// One request, and what became of it.
struct Shot {
    Duration at;
    const Stream* stream = nullptr;
    std::string key{};
    std::string client{};
    Answer answer = Answer::Late;
    /// From when it was due. Empty if it was refused or failed.
    std::optional<Duration> took{};

    [[nodiscard]] bool isUseful() const { return answer == Answer::Whole || answer == Answer::Degraded; }
};

struct Run {
    std::vector<Shot> shots;
    ByName<std::vector<Journal::Entry>> journals{};
    /// In requests a second, if the drill measures it.
    double capacity = 0;
};

struct Finding {
    std::string label;
    std::string figure;
    /// Empty if there is none.
    std::string target{};
    bool met = true;
};

struct Drill {
    struct Step {
        Duration at;
        std::function<void(Rig&)> act;
    };

    std::string name;
    std::string story;
    /// The process that fails or is overloaded.
    std::string watched;
    Duration length;
    /// The figures are for requests sent in this time. Recovery counts from its end or, if it has none, its start.
    Span trouble;
    bool scalesToCapacity = false;
    std::vector<Stream> streams{};
    std::vector<Step> steps{};
    std::function<std::vector<Finding>(const Drill&, const Run&)> judge{};
    /// Whether work is still on its way, after the last request. The run then goes on, for up to half a minute.
    std::function<bool(const Run&)> isPending{};

    [[nodiscard]] Span measured() const { return {trouble.from, std::min(trouble.until, length)}; }
};

[[nodiscard]] std::span<const Drill> allDrills();

}  // namespace switchyard::drill
