#pragma once

#include <switchyard/base/enum_names.h>
#include <switchyard/fleet/background.h>

#include <QVariant>

namespace switchyard::ui {

/// What the console remembers of how it was set up. The file is read once, and written on another thread.
class Preferences {
public:
    static constexpr int formatVersion = 1;

    enum class Key : std::uint8_t { Theme, Language, Muted, Environment, Geometry, Page, OverviewSplit };

    /// With no file, or with one from a later release, nothing is saved.
    explicit Preferences(QString file);

    [[nodiscard]] QVariant get(Key key) const;
    void set(Key key, const QVariant& value);

    template <NamedEnum Enum>
    [[nodiscard]] Enum choice(Key key, Enum usual) const {
        return parseEnum<Enum>(get(key).toString().toStdString()).value_or(usual);
    }

private:
    QString file_;
    QVariantMap values_;
    fleet::Background disk_;
};

}  // namespace switchyard::ui
