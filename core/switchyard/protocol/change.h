#pragma once

#include <switchyard/protocol/override.h>

#include <tl/expected.hpp>

namespace switchyard {

struct Edit {
    /// As an expected revision: there must be no override.
    static constexpr std::string_view none{};
    /// As an expected revision: there must be one.
    static constexpr std::string_view any = "*";

    OverrideKey key;
    /// Empty lifts the override.
    std::optional<std::string> value{};
    std::optional<Duration> ttl{};
    std::optional<std::string> expectedRevision{};

    bool operator==(const Edit&) const = default;
};

enum class ActionKind : std::uint8_t { ResetBreaker, Replay, Discard };

constexpr auto namesOf(ActionKind /*tag*/) {
    return std::to_array<std::string_view>({"reset_breaker", "replay", "discard"});
}

/// A one-off act, which leaves no override.
struct Action {
    ActionKind kind = ActionKind::ResetBreaker;
    /// A resource.
    std::string target{};
    /// The id of a dead letter. Without one, a replay is of all.
    std::string message{};

    bool operator==(const Action&) const = default;
};

/// Edits that are made all or none, or else one action.
struct Change {
    /// Sending the same change again under its id does nothing more.
    std::string id{};
    std::string reason{};
    /// If set, any other instance refuses it.
    std::string instance{};
    /// Allows moving a pinned group.
    bool force = false;
    std::vector<Edit> edits{};
    std::optional<Action> action{};

    bool operator==(const Change&) const = default;
};

struct Receipt {
    std::string id;
    std::string revision;
    /// It had been made before, and nothing was done now.
    bool repeated = false;
};

/// A refusal, as `application/problem+json` carries it.
struct Problem {
    int status = 400;
    /// For programs, such as `conflict`.
    std::string code;
    std::string detail;
};

[[nodiscard]] Problem noSuchResource(std::string_view name, const std::vector<std::string>& known);

using ChangeResult = tl::expected<Receipt, Problem>;

}  // namespace switchyard
