#pragma once

#include <switchyard/fleet/environments/environment_file.h>
#include <switchyard/fleet/poll/fleet.h>

namespace switchyard::fleet {

/// The agents that the console watches: addresses from a file, tokens from the keychain. It feeds the fleet, which
/// must outlive it.
class AgentBook : public QObject {
public:
    AgentBook(Fleet& fleet, QString settingsFile) : fleet_{&fleet}, source_{.file = std::move(settingsFile)} {}

    /// Watches the saved agents. Returns what is wrong with the file, if anything.
    QString load();
    /// Watches a named environment instead. People write that file, so it is never saved.
    void use(EnvironmentFile environment);
    /// Watches an agent for this run only. Without a token, the keychain's is used.
    void watch(const AgentAccess& access);
    /// Watches an agent and saves its address. Returns why that could not be saved, if so.
    QString add(const AgentAccess& access);
    /// Forgets its address and its token. Returns why that could not be saved, if so.
    QString remove(const QString& url);

    /// With no token. Only the address, if it is not known.
    [[nodiscard]] AgentAccess accessTo(const QString& url) const;
    [[nodiscard]] QString keychainKey(const QString& url) const { return source_.keychainKey(url); }

private:
    /// With no access, removes the address. The file is read afresh, since another console may have changed it.
    [[nodiscard]] QString save(const QString& url, const AgentAccess* access) const;

    Fleet* fleet_;
    EnvironmentFile source_;
    std::map<QString, AgentAccess> watched_;
};

}  // namespace switchyard::fleet
