#include <switchyard/fleet/environments/agent_book.h>

#include <switchyard/fleet/environments/keychain.h>

#include <QCoreApplication>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSaveFile>

namespace switchyard::fleet {
namespace {

QJsonObject savedForm(const AgentEntry& entry) {
    const Passage& passage = entry.access.passage;
    QJsonArray pins;
    for (const QByteArray& digest : passage.fingerprints) {
        pins << formatFingerprint(digest);
    }
    QJsonObject object{{"url", entry.access.url},
                       {"service", QString::fromStdString(entry.service)},
                       {"ca_file", passage.caFile},
                       {"fingerprint", pins},
                       {"client_cert", passage.clientCert},
                       {"client_key", passage.clientKey},
                       {"socks5", passage.socks5},
                       {"allow_clear_text", passage.allowClearText},
                       {"read_only", entry.access.readOnly},
                       {"token_env", entry.tokenVariable == AgentEntry{}.tokenVariable ? "" : entry.tokenVariable}};
    for (const QString& key : object.keys()) {
        if (QJsonArray{"", false, QJsonArray{}}.contains(object.value(key))) {
            object.remove(key);
        }
    }
    return object;
}

QString leftAlone(const ConfigError& error) { return QString{"%1; the file is left as it is"}.arg(error.what()); }

}  // namespace

QString AgentBook::save(const QString& url, const AgentAccess* access) const try {
    if (!source_.name.isEmpty()) {
        return QString{"the agents of this environment are listed in %1"}.arg(source_.file);
    }
    std::map<QString, AgentEntry> saved;
    for (const AgentEntry& entry : loadSavedAgents(source_.file).agents) {
        saved[entry.access.url] = entry;
    }
    if (access != nullptr) {
        saved[url].access = *access;
    } else {
        saved.erase(url);
    }
    QJsonArray agents;
    for (const auto& [address, entry] : saved) {
        agents << savedForm(entry);
    }
    const QJsonDocument document{QJsonObject{{"version", EnvironmentFile::formatVersion}, {"agents", agents}}};
    QDir{}.mkpath(QFileInfo{source_.file}.path());
    QSaveFile file{source_.file};
    const bool written = file.open(QFile::WriteOnly) && file.write(document.toJson()) > 0 && file.commit();
    return written ? "" : QString{"%1 cannot be written (%2)"}.arg(source_.file, file.errorString());
} catch (const ConfigError& error) {
    return leftAlone(error);
}

QString AgentBook::load() try {
    use(loadSavedAgents(source_.file));
    return {};
} catch (const ConfigError& error) {
    return leftAlone(error);
}

void AgentBook::use(EnvironmentFile environment) {
    source_ = std::move(environment);
    for (const AgentEntry& entry : source_.agents) {
        AgentAccess access = entry.access;
        access.token = source_.tokenFromVariable(entry);
        watch(access);
    }
}

void AgentBook::watch(const AgentAccess& access) {
    watched_[access.url] = access;
    if (!access.token.isEmpty()) {
        fleet_->setAgent(access);
        return;
    }
    fleet_->setAgent(access, "waiting for the keychain");
    keychain::read(keychainKey(access.url), this,
                   [this, url = access.url](const tl::expected<QByteArray, QString>& token) {
                       const auto entry = watched_.find(url);
                       if (entry != watched_.end() && entry->second.token.isEmpty()) {
                           entry->second.token = token.value_or(QByteArray{});
                           fleet_->setAgent(entry->second, token ? "" : "no token: " + token.error());
                       }
                   });
}

QString AgentBook::add(const AgentAccess& access) {
    const bool onlyNewToken = std::ranges::any_of(source_.agents, [&](const AgentEntry& entry) {
        return entry.access.url == access.url && entry.access.passage == access.passage;
    });
    watch(access);
    return onlyNewToken && !source_.name.isEmpty() ? "" : save(access.url, &access);
}

QString AgentBook::remove(const QString& url) {
    watched_.erase(url);
    fleet_->removeAgent(url);
    keychain::erase(keychainKey(url), QCoreApplication::instance(), [](const auto& /*nothingToDo*/) {});
    return save(url, nullptr);
}

AgentAccess AgentBook::accessTo(const QString& url) const {
    const auto entry = watched_.find(url);
    return entry == watched_.end() ? AgentAccess{url}
                                   : AgentAccess{url, entry->second.passage, {}, entry->second.readOnly};
}

}  // namespace switchyard::fleet
