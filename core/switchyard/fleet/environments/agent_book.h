#pragma once

#include <switchyard/fleet/poll/fleet.h>

namespace switchyard::fleet {

/// The agents that the operator has added: addresses in a settings file, tokens in the keychain. It feeds the fleet,
/// which must outlive it.
class AgentBook : public QObject {
public:
    static constexpr int formatVersion = 1;

    AgentBook(Fleet& fleet, QString settingsFile) : fleet_{&fleet}, settingsFile_{std::move(settingsFile)} {}

    /// Under the user's config folder.
    [[nodiscard]] static QString defaultFile();

    /// Watches the saved agents. Returns what is wrong with the file, if anything.
    QString load();
    /// Watches an agent for this run only. Without a token, the keychain's is used.
    void watch(const AgentAccess& access);
    /// Watches an agent and saves its address. Returns why that could not be saved, if so.
    QString add(const AgentAccess& access);
    /// Forgets its address and its token. Returns why that could not be saved, if so.
    QString remove(const QString& url);

    [[nodiscard]] QString caFileOf(const QString& url) const;

private:
    struct Entry {
        QString caFile;
        bool hasToken = false;
    };

    using Saved = std::map<QString, QString>;

    /// The CA file by address. The file is read afresh, since another console may have changed it.
    [[nodiscard]] tl::expected<Saved, QString> readSaved() const;
    QString editSaved(const std::function<void(Saved&)>& edit) const;

    Fleet* fleet_;
    QString settingsFile_;
    std::map<QString, Entry> watched_;
};

}  // namespace switchyard::fleet
