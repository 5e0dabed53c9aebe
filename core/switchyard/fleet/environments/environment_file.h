#pragma once

#include <switchyard/config/field.h>
#include <switchyard/fleet/poll/agent_access.h>

namespace switchyard::fleet {

struct AgentEntry {
    /// A file gives it no token.
    AgentAccess access{};
    /// If set, it is known whose instance this is even while it does not answer.
    std::string service{};
    /// The environment variable that holds its token.
    QString tokenVariable = "SWITCHYARD_TOKEN";
    /// How long an instance that its source or its etcd no longer lists is shown.
    Duration forgetAfter = std::chrono::minutes{10};
    /// In place of the environment's switch.
    std::optional<bool> readOnly{};
    /// Whether the agents that its etcd lists are watched too.
    bool discovers = true;
    /// Ranges, hosts and `*.domain`s. If there are any, its token goes to those found there, and to no others.
    QStringList discoverIn{};
};

enum class Hue : std::uint8_t { Grey, Red, Amber, Green, Blue, Purple };

constexpr auto namesOf(Hue /*tag*/) {
    return std::to_array<std::string_view>({"grey", "red", "amber", "green", "blue", "purple"});
}

struct Look {
    Hue colour = Hue::Grey;
    bool readOnly = false;
};

/// A set of agents and how to reach them, in a file that holds no secret.
struct EnvironmentFile {
    static constexpr int formatVersion = 1;

    /// Empty for the agents saved by the console.
    QString name{};
    QString file{};
    std::vector<AgentEntry> agents{};
    Look look{};
    /// What it says for all its agents.
    AgentEntry common{};

    [[nodiscard]] bool isReadOnly(const AgentEntry& entry) const { return entry.readOnly.value_or(look.readOnly); }

    /// Tunnels can give agents of different environments one address, so each has its own tokens.
    [[nodiscard]] QString keychainKey(const QString& url) const;
    /// Empty if it is not set. The saved agents each have their own token, so they take none that they do not name.
    [[nodiscard]] QByteArray tokenFromVariable(const AgentEntry& entry) const {
        const bool applies = !name.isEmpty() || entry.tokenVariable != AgentEntry{}.tokenVariable;
        return applies ? qgetenv(qPrintable(entry.tokenVariable)).trimmed() : QByteArray{};
    }
};

/// `switchyard` under the user's config folder.
[[nodiscard]] QString settingsFolder();
/// The agents saved by the console.
[[nodiscard]] QString savedAgentsFile();

[[nodiscard]] inline bool isSavedByConsole(const QString& file) { return file.endsWith(".json"); }

/// A name stands for `NAME.yaml` or `NAME.json` in that folder of the settings; a path for itself. Throws
/// `ConfigError`, with the names that there are. `what` is the folder's name without its plural `s`.
[[nodiscard]] QString findNamedFile(const QString& what, const QString& nameOrPath);
[[nodiscard]] QStringList namesIn(const QString& what);

/// All throw `ConfigError` with the file, the line and what would be right.
[[nodiscard]] EnvironmentFile readEnvironment(const Node& root, const QString& file, const Passage& usual = {});
[[nodiscard]] EnvironmentFile loadEnvironment(const QString& nameOrPath, const Passage& usual = {});
/// Has no agents if there is no such file.
[[nodiscard]] EnvironmentFile loadSavedAgents(const QString& file);

}  // namespace switchyard::fleet
