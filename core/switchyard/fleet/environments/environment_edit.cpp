#include <switchyard/fleet/environments/environment_edit.h>

#include <switchyard/fleet/words.h>

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QSaveFile>

namespace switchyard::fleet {
namespace {

/// Over what it had, with only what differs from the file's common settings.
QJsonObject savedForm(QJsonObject object, const AgentAccess& access, const Passage& common) {
    const Passage& passage = access.passage;
    for (const char* key : {"url", "ca_file", "fingerprint", "allow_clear_text"}) {
        object.remove(key);
    }
    if (!object.contains("file_sd")) {
        const bool isFile = access.url.startsWith(fileSourcePrefix);
        object[isFile ? "file_sd" : "url"] = access.url.mid(isFile ? fileSourcePrefix.size() : 0);
    }
    if (!passage.fingerprints.isEmpty() && passage.fingerprints != common.fingerprints) {
        QJsonArray pins;
        std::ranges::transform(passage.fingerprints, std::back_inserter(pins), formatFingerprint);
        object["fingerprint"] = pins;
    } else if (passage.caFile != common.caFile || passage.fingerprints != common.fingerprints) {
        object["ca_file"] = passage.caFile;
    }
    if (passage.allowClearText != common.allowClearText) {
        object["allow_clear_text"] = passage.allowClearText;
    }
    return object;
}

QString edit(const QString& file, const std::function<void(QJsonObject&, const EnvironmentFile&)>& change) try {
    const EnvironmentFile present = loadSavedAgents(file);
    QJsonObject root{{"version", EnvironmentFile::formatVersion}, {"agents", QJsonArray{}}};
    if (QFile source{file}; source.exists()) {
        root = source.open(QFile::ReadOnly) ? QJsonDocument::fromJson(source.readAll()).object() : QJsonObject{};
    }
    if (!isSavedByConsole(file) || !root["agents"].isArray()) {
        return Words::tr("%1 was written by hand, so the console leaves it as it is").arg(file);
    }
    change(root, present);
    QDir{}.mkpath(QFileInfo{file}.path());
    return writeWhole(file, QJsonDocument{root}.toJson());
} catch (const ConfigError& error) {
    return Words::tr("%1; the file is left as it is").arg(error.what());
}

}  // namespace

QString writeWhole(const QString& file, const QByteArray& bytes) {
    QSaveFile saved{file};
    const bool written = saved.open(QFile::WriteOnly) && saved.write(bytes) == bytes.size() && saved.commit();
    return written ? "" : Words::tr("%1 cannot be written (%2)").arg(file, saved.errorString());
}

QString saveEntry(const QString& file, const QString& url, const std::optional<AgentAccess>& access) {
    return edit(file, [&](QJsonObject& root, const EnvironmentFile& present) {
        QJsonArray agents = root["agents"].toArray();
        const auto listed = std::ranges::find(present.agents, url, [](const auto& entry) { return entry.access.url; });
        const qsizetype place = listed - present.agents.begin();
        const QJsonObject before = place < agents.size() ? agents.takeAt(place).toObject() : QJsonObject{};
        if (access) {
            agents.insert(place, savedForm(before, *access, present.common.access.passage));
        }
        root["agents"] = agents;
    });
}

QString saveLook(const QString& file, const Look& look) {
    return edit(file, [&](QJsonObject& root, const EnvironmentFile& /*present*/) {
        root["colour"] = QString::fromUtf8(QByteArrayView{nameOf(look.colour)});
        root["read_only"] = look.readOnly;
    });
}

std::expected<QString, QString> createEnvironment(const QString& name, const Look& look) {
    static const QRegularExpression plain{R"(\A\w[\w -]{0,59}\z)", QRegularExpression::UseUnicodePropertiesOption};
    if (!plain.match(name).hasMatch()) {
        return std::unexpected{Words::tr("a name has up to 60 letters, digits, spaces, - and _")};
    }
    if (namesIn("environment").contains(name, Qt::CaseInsensitive)) {
        return std::unexpected{Words::tr("there is an environment of that name already")};
    }
    QString file = settingsFolder() + "/environments/" + name + ".json";
    if (const QString problem = saveLook(file, look); !problem.isEmpty()) {
        return std::unexpected{problem};
    }
    return file;
}

}  // namespace switchyard::fleet
