#pragma once

#include <switchyard/fleet/environments/peer_watch.h>
#include <switchyard/fleet/environments/source_watch.h>

namespace switchyard::fleet {

/// The environment that the console watches: addresses from a file, tokens from the keychain. It feeds the fleet, which
/// must outlive it. Files are read and written on other threads.
class AgentBook : public QObject {
    Q_OBJECT

public:
    /// With what went wrong, or nothing.
    using Done = std::function<void(const QString& problem)>;

    AgentBook(Fleet& fleet, QString savedFile, QString historyFolder, Resolver resolve = resolveName);

    /// Each forgets what was watched before. An empty name stands for the agents that are in no named environment,
    /// which are also what is watched if the first environment cannot be read.
    void open(const QString& nameOrPath, const Done& done = {});
    void use(EnvironmentFile environment);
    /// That file alone may take the token in SWITCHYARD_TOKEN, which would otherwise go to each one that is opened.
    void giveUsualVariableTo(const QString& file) { variableIsFor_ = absolute(file); }
    void create(const QString& name, const Look& look, QObject* context, const Done& done);

    [[nodiscard]] const EnvironmentFile& environment() const { return environment_; }
    /// The files of the named environments that this run has watched.
    [[nodiscard]] const QStringList& visited() const { return visited_; }
    /// It holds for this run, even if it cannot be saved.
    void setLook(const Look& look, QObject* context, const Done& done);

    /// Watches an agent or a source for this run only. Without a token, the keychain's is used.
    void watch(const AgentAccess& access);
    /// Watches it and saves its address.
    void add(const AgentAccess& access, QObject* context, const Done& done);
    /// Forgets its address and its token.
    void remove(const QString& url);

    /// The source that gave an address, or the entry through which it was found; or else the address.
    [[nodiscard]] QString entryOf(const QString& url) const;
    /// With no token. If it is not known, with what the environment says for all.
    [[nodiscard]] AgentAccess accessTo(const QString& url) const;
    [[nodiscard]] QString keychainKey(const QString& url) const { return environment_.keychainKey(url); }

    /// Asks the agent once, or the first that answers of those that a source lists.
    void test(const AgentAccess& access, QObject* context, const AgentClient::OnStatus& onStatus);

signals:
    /// Another environment, or another look.
    void changed();
    void troubled(const QString& problem);

private:
    [[nodiscard]] static QString absolute(const QString& file);
    void enter(AgentEntry entry);
    void start(const QString& url, const QString& excuse = {});
    void stop(const QString& url);
    void watchPeers();
    [[nodiscard]] std::optional<Seed> seedAt(const QString& url) const;

    Fleet* fleet_;
    QString savedFile_;
    QString historyFolder_;
    Resolver resolve_;
    EnvironmentFile environment_;
    std::optional<QString> variableIsFor_;
    /// By keychain key, for when an environment is opened again.
    std::map<QString, QByteArray> givenTokens_;
    QStringList visited_;
    /// By file, those that it does not have.
    std::map<QString, Look> unsavedLooks_;
    /// The context of answers that are for this environment alone.
    std::unique_ptr<QObject> era_ = std::make_unique<QObject>();
    std::map<QString, AgentEntry> entries_;
    Background disk_;
    Background lookups_{8};
    std::map<QString, std::unique_ptr<SourceWatch>> sources_;
    std::unique_ptr<PeerWatch> peers_;
};

}  // namespace switchyard::fleet
