#include <switchyard/fleet/environments/environment_file.h>

#include <switchyard/base/text.h>
#include <switchyard/config/document.h>
#include <switchyard/policy/match.h>

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QUrl>

#include <format>
#include <set>

namespace switchyard::fleet {
namespace {

QString qtText(const Field& field) { return QString::fromStdString(field.text()); }

template <class Value>
Value valueOrRefuse(const Field& field, const std::expected<Value, QString>& parsed) {
    if (!parsed) {
        field.refuse(parsed.error().toStdString());
    }
    return *parsed;
}

QString readTunnel(const Field& field) {
    const QUrl url{"socks5://" + qtText(field).section("://", -1), QUrl::StrictMode};
    if (field.isOff()) {
        return {};
    }
    if (!url.isValid() || url.host().isEmpty() || url.port() <= 0 || !url.userInfo().isEmpty() ||
        !url.path().isEmpty()) {
        field.refuse("expected a host and a port, such as 127.0.0.1:1080 for ssh -D 1080");
    }
    return url.authority();
}

// A file that a team shares must not be able to send an agent just any variable.
QString readTokenVariable(const Field& field) {
    if (!field.text().starts_with("SWITCHYARD_TOKEN")) {
        field.refuse("must name a variable that begins with SWITCHYARD_TOKEN, such as SWITCHYARD_TOKEN_PAYMENTS");
    }
    return qtText(field);
}

QString readPath(const Field& field, const QDir& folder) {
    const QString text = qtText(field);
    if (text.isEmpty() || field.isOff()) {
        return {};
    }
    return text.startsWith("~/") ? QDir::homePath() + text.mid(1) : folder.absoluteFilePath(text);
}

void readDiscovery(const Field& field, AgentEntry& entry) {
    static const QRegularExpression host{R"(\A(\*\.)?([a-z0-9_-]+\.)*[a-z][a-z0-9-]*\z)"};
    entry.discovers = !field.isOff();
    entry.discoverIn.clear();
    if (field.isOff() || field.node().text == "on" || field.node().text == "true") {
        return;
    }
    for (const Field& item : field.items()) {
        entry.discoverIn << qtText(item).toLower();
        if (!AddressRange::parse(item.text()) && !host.match(entry.discoverIn.back()).hasMatch()) {
            item.refuse(R"(expected a range such as 10.42.0.0/16, a host, or a domain such as "*.shop.internal")");
        }
    }
    if (entry.discoverIn.isEmpty()) {
        field.refuse("has no value; off finds no other agents");
    }
}

/// What the file can say for all its agents, and each agent for itself.
std::vector<Field::Key> sharedKeys(AgentEntry& entry, const QDir& folder) {
    Passage& passage = entry.access.passage;
    const auto path = [folder](const Field& field) { return readPath(field, folder); };
    const auto authority = [&passage, path](const Field& field) {
        passage.caFile = path(field);
        passage.fingerprints.clear();
    };
    const auto pins = [&passage](const Field& field) {
        passage.fingerprints.clear();
        for (const Field& item : field.items()) {
            passage.fingerprints << valueOrRefuse(item, parseFingerprint(qtText(item)));
        }
        if (passage.fingerprints.isEmpty()) {
            field.refuse("has no value");
        }
        passage.caFile.clear();
    };
    return {{"ca_file", authority},
            {"fingerprint", pins},
            {"server_name",
             into(passage.serverName, [](const Field& field) { return field.isOff() ? QString{} : qtText(field); })},
            {"discover", [&entry](const Field& field) { readDiscovery(field, entry); }},
            {"client_cert", into(passage.clientCert, path)},
            {"client_key", into(passage.clientKey, path)},
            {"socks5", into(passage.socks5, readTunnel)},
            {"allow_clear_text", into(passage.allowClearText, &Field::boolean)},
            {"read_only", into(entry.readOnly, &Field::boolean)},
            {"forget_after", into(entry.forgetAfter, &Field::duration)},
            {"token_env", into(entry.tokenVariable, readTokenVariable)},
            {"token", [](const Field& field) {
                 field.refuse("this file holds no secrets; use yardctl token set, or SWITCHYARD_TOKEN");
             }}};
}

void readWith(const Field& field, std::vector<Field::Key> keys, const std::vector<Field::Key>& own) {
    const Node* authority = field.node().find("ca_file");
    if (authority != nullptr && !authority->text.empty() && field.node().find("fingerprint") != nullptr) {
        field.refuse("it can trust a ca_file or a fingerprint, not both");
    }
    keys.insert(keys.end(), own.begin(), own.end());
    field.readKeys(keys);
}

AgentEntry readEntry(const Field& field, AgentEntry entry, const QDir& folder) {
    const auto url = [&access = entry.access](const Field& value) {
        access.url = valueOrRefuse(value, normaliseUrl(qtText(value), access.passage));
    };
    if (field.node().kind == Node::Kind::Scalar) {
        url(field);
    } else {
        const bool isFile = field.node().find("file_sd") != nullptr;
        const auto file = [&](const Field& value) {
            if (readPath(value, folder).isEmpty() || !entry.access.url.isEmpty()) {
                value.refuse("expected the path of a file, and no url beside it");
            }
            entry.access.url = fileSourcePrefix + readPath(value, folder);
        };
        readWith(field, sharedKeys(entry, folder),
                 {{"url", url, !isFile}, {"file_sd", file}, {"service", into(entry.service, &Field::text)}});
    }
    if (entry.access.passage.clientCert.isEmpty() != entry.access.passage.clientKey.isEmpty()) {
        field.refuse("client_cert and client_key go together");
    }
    return entry;
}

EnvironmentFile loadFrom(const QString& file, const Passage& usual = {}) {
    EnvironmentFile environment;
    readDocument(readDocumentFile(file.toStdString()), file.toStdString(),
                 [&](const Node& root) { environment = readEnvironment(root, file, usual); });
    return environment;
}

QDir folderOf(const QString& what) { return {settingsFolder() + "/" + what + "s"}; }

}  // namespace

QString settingsFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/switchyard";
}

QString savedAgentsFile() { return settingsFolder() + "/agents.json"; }

QString EnvironmentFile::keychainKey(const QString& url) const {
    const QFileInfo place{file};
    const bool isNamed = place.absolutePath() == folderOf("environment").absolutePath();
    const QString identity = isNamed ? name : place.absoluteFilePath();
    return name.isEmpty() ? url : identity + " " + url;
}

QStringList namesIn(const QString& what) {
    QStringList names;
    for (const QFileInfo& file : folderOf(what).entryInfoList({"*.yaml", "*.yml", "*.json"}, QDir::Files, QDir::Name)) {
        names << file.completeBaseName();
    }
    return names;
}

QString findNamedFile(const QString& what, const QString& nameOrPath) {
    if (nameOrPath.contains('/') || QStringList{"yaml", "yml", "json"}.contains(QFileInfo{nameOrPath}.suffix())) {
        return nameOrPath;
    }
    const QDir folder = folderOf(what);
    for (const char* suffix : {".yaml", ".yml", ".json"}) {
        if (folder.exists(nameOrPath + suffix)) {
            return folder.filePath(nameOrPath + suffix);
        }
    }
    std::vector<std::string> names;
    std::ranges::transform(namesIn(what), std::back_inserter(names), &QString::toStdString);
    throw ConfigError{std::format("there is no {} \"{}\" in {}; {}", what.toStdString(), nameOrPath.toStdString(),
                                  folder.path().toStdString(), suggest(nameOrPath.toStdString(), names))};
}

EnvironmentFile readEnvironment(const Node& root, const QString& file, const Passage& usual) {
    requireVersion(root, EnvironmentFile::formatVersion);
    EnvironmentFile environment{QFileInfo{file}.completeBaseName(), file};
    const QDir folder = QFileInfo{file}.absoluteDir();
    AgentEntry& common = environment.common = {{{}, usual}};
    const auto agents = [&](const Field& list) {
        environment.look.readOnly = std::exchange(common.readOnly, {}).value_or(false);
        std::set<QString> urls;
        for (const Field& item : list.items()) {
            AgentEntry& entry = environment.agents.emplace_back(readEntry(item, common, folder));
            entry.access.readOnly = environment.isReadOnly(entry);
            if (!urls.insert(entry.access.url).second) {
                item.refuse("an earlier agent has the same address");
            }
        }
    };
    readWith(Field{root}, sharedKeys(common, folder),
             {{"version", [](const Field& /*readAbove*/) {}},
              {"colour", into(environment.look.colour, &Field::choice<Hue>)},
              {"agents", agents, true}});
    return environment;
}

EnvironmentFile loadEnvironment(const QString& nameOrPath, const Passage& usual) {
    return loadFrom(findNamedFile("environment", nameOrPath), usual);
}

EnvironmentFile loadSavedAgents(const QString& file) {
    EnvironmentFile saved = QFile::exists(file) ? loadFrom(file) : EnvironmentFile{.file = file};
    saved.name.clear();
    return saved;
}

}  // namespace switchyard::fleet
