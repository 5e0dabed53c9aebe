#include <switchyard/fleet/environments/agent_book.h>

#include <switchyard/fleet/environments/keychain.h>

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSaveFile>
#include <QStandardPaths>

namespace switchyard::fleet {

QString AgentBook::defaultFile() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/switchyard/agents.json";
}

tl::expected<AgentBook::Saved, QString> AgentBook::readSaved() const {
    QFile file{settingsFile_};
    if (!file.exists()) {
        return Saved{};
    }
    const auto refuse = [this](const QString& problem) {
        return tl::unexpected{QString{"%1 %2, so it is left as it is"}.arg(settingsFile_, problem)};
    };
    if (!file.open(QFile::ReadOnly)) {
        return refuse("cannot be read (" + file.errorString() + ")");
    }
    QJsonParseError error;
    const QJsonObject root = QJsonDocument::fromJson(file.readAll(), &error).object();
    if (error.error != QJsonParseError::NoError) {
        return refuse(QString{"is not valid JSON (%1, at byte %2)"}.arg(error.errorString()).arg(error.offset));
    }
    if (root["version"].toInt() != formatVersion || !root["agents"].isArray()) {
        return refuse(root["version"].toInt() > formatVersion ? "is from a later release"
                                                              : "needs \"version\": 1 and a list of \"agents\"");
    }
    Saved saved;
    for (const auto& item : root["agents"].toArray()) {
        const QJsonObject agent = item.toObject();
        const auto url = normaliseUrl(agent["url"].toString());
        if (!url) {
            return refuse(QString{"has a bad url in agent %1 (%2)"}.arg(saved.size() + 1).arg(url.error()));
        }
        saved[*url] = agent["ca_file"].toString();
    }
    return saved;
}

QString AgentBook::editSaved(const std::function<void(Saved&)>& edit) const {
    auto saved = readSaved();
    if (!saved) {
        return saved.error();
    }
    edit(*saved);
    QJsonArray agents;
    for (const auto& [url, caFile] : *saved) {
        agents.append(QJsonObject{{"url", url}, {"ca_file", caFile}});
    }
    QDir{}.mkpath(QFileInfo{settingsFile_}.path());
    QSaveFile file{settingsFile_};
    const bool written =
        file.open(QFile::WriteOnly) &&
        file.write(QJsonDocument{QJsonObject{{"version", formatVersion}, {"agents", agents}}}.toJson()) > 0 &&
        file.commit();
    return written ? "" : QString{"%1 cannot be written (%2)"}.arg(settingsFile_, file.errorString());
}

QString AgentBook::load() {
    const auto saved = readSaved();
    if (!saved) {
        return saved.error();
    }
    for (const auto& [url, caFile] : *saved) {
        watch({url, caFile});
    }
    return {};
}

void AgentBook::watch(const AgentAccess& access) {
    watched_[access.url] = {access.caFile, !access.token.isEmpty()};
    if (!access.token.isEmpty()) {
        fleet_->setAgent(access);
        return;
    }
    fleet_->setAgent(access, "waiting for the keychain");
    keychain::read(access.url, this, [this, url = access.url](const tl::expected<QByteArray, QString>& token) {
        const auto entry = watched_.find(url);
        if (entry != watched_.end() && !entry->second.hasToken) {
            entry->second.hasToken = token.has_value();
            fleet_->setAgent({url, entry->second.caFile, token.value_or(QByteArray{})},
                             token ? "" : "no token: " + token.error());
        }
    });
}

QString AgentBook::add(const AgentAccess& access) {
    watch(access);
    return editSaved([&](Saved& saved) { saved[access.url] = access.caFile; });
}

QString AgentBook::remove(const QString& url) {
    watched_.erase(url);
    fleet_->removeAgent(url);
    keychain::erase(url);
    return editSaved([&](Saved& saved) { saved.erase(url); });
}

QString AgentBook::caFileOf(const QString& url) const {
    const auto entry = watched_.find(url);
    return entry == watched_.end() ? QString{} : entry->second.caFile;
}

}  // namespace switchyard::fleet
