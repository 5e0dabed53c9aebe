#include "ui/models/preferences.h"

#include <QSettings>

namespace switchyard::ui {
namespace {

QString storedName(Preferences::Key key) {
    return std::array{"theme", "language", "muted", "environment", "geometry", "page", "overview_split"}.at(
        static_cast<std::size_t>(key));
}

}  // namespace

Preferences::Preferences(QString file) : file_{std::move(file)} {
    if (file_.isEmpty()) {
        return;
    }
    const QSettings stored{file_, QSettings::IniFormat};
    for (const QString& name : stored.allKeys()) {
        values_[name] = stored.value(name);
    }
    if (values_.value("version").toInt() > formatVersion) {
        file_.clear();
    }
}

QVariant Preferences::get(Key key) const { return values_.value(storedName(key)); }

void Preferences::set(Key key, const QVariant& value) {
    if (std::exchange(values_[storedName(key)], value) != value && !file_.isEmpty()) {
        disk_.run([file = file_, key, value] {
            QSettings stored{file, QSettings::IniFormat};
            stored.setValue("version", formatVersion);
            stored.setValue(storedName(key), value);
        });
    }
}

}  // namespace switchyard::ui
