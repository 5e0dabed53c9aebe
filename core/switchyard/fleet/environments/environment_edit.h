#pragma once

#include <switchyard/fleet/environments/environment_file.h>

// The console's changes to an environment. It writes only JSON, which has no comments to lose, reads the file afresh
// each time, since another console may have changed it, and keeps all else in it. These block, and return what went
// wrong, or nothing.
namespace switchyard::fleet {

/// Replaces the entry with that address. With none, removes it.
[[nodiscard]] QString saveEntry(const QString& file, const QString& url, const std::optional<AgentAccess>& access);
[[nodiscard]] QString saveLook(const QString& file, const Look& look);
/// Refuses a name that is taken, or is no file name.
[[nodiscard]] std::expected<QString, QString> createEnvironment(const QString& name, const Look& look);

/// Replaces the file only once all is written.
[[nodiscard]] QString writeWhole(const QString& file, const QByteArray& bytes);

}  // namespace switchyard::fleet
