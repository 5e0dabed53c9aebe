#pragma once

#include <switchyard/protocol/override.h>

#include <expected>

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
    /// Without one, a lift expects `any`.
    std::optional<std::string> expectedRevision{};

    /// For an undo: the override that comes back, with its author and expiry. Never on the wire.
    std::optional<Override> restores{};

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

/// Edits that are made all or none, or else one action, or an undo.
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
    /// The id of a change to take back.
    std::string undo{};
    /// It owns the overrides that this sets.
    std::string playbook{};
    /// Only say what would happen.
    bool dryRun = false;
    /// If it cannot be stored, put it in force all the same.
    bool allowMemoryOnly = false;
    /// By default the service's, where there is etcd. An action is always the instance's.
    std::optional<Scope> scope{};

    bool operator==(const Change&) const = default;
};

/// What a change does to one override.
struct Step {
    OverrideKey key;
    std::optional<Override> before{};
    std::optional<Override> after{};
};

/// One entry of the audit trail.
struct ChangeRecord {
    std::string id{};
    /// Tells a resend from another change with the same id. Never on the wire.
    std::string digest{};
    std::string revision{};
    WallTime time{};
    std::string author{};
    std::string reason{};
    std::vector<Step> steps{};
    std::optional<Action> action{};
    std::string playbook{};
    std::string undoes{};
    bool memoryOnly = false;
    Scope scope = Scope::Instance;
};

struct Receipt {
    std::string id;
    std::string revision;
    /// It had been made before, and nothing was done now.
    bool repeated = false;
    /// Since then, some of it has been lifted or replaced, or has expired.
    bool superseded = false;
    bool dryRun = false;
    bool memoryOnly = false;
    std::vector<Step> steps{};
    Scope scope = Scope::Instance;
    /// For a change to the service: the instance that answers has an override of its own over some of it.
    bool masked = false;
    /// For a change to the service: why some of it does not fit the config file of the instance that answers.
    std::string inactive{};
};

/// A refusal, as `application/problem+json` carries it.
struct Problem {
    int status = 400;
    /// For programs, such as `conflict`.
    std::string code;
    std::string detail;
};

[[nodiscard]] Problem noSuchResource(std::string_view name, const std::vector<std::string>& known);

using ChangeResult = std::expected<Receipt, Problem>;

}  // namespace switchyard
