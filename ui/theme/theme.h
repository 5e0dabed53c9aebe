#pragma once

#include <switchyard/fleet/environments/environment_file.h>
#include <switchyard/fleet/snapshot.h>

#include <QColor>
#include <QFont>

namespace switchyard::ui {

enum class Theme : std::uint8_t { Dark, Light };

constexpr auto namesOf(Theme /*tag*/) { return std::to_array<std::string_view>({"dark", "light"}); }

/// Set by `applyTheme`.
namespace colour {

inline QColor window;
inline QColor panel;
inline QColor raised;
inline QColor border;
inline QColor selected;
inline QColor text;
inline QColor muted;
inline QColor accent;
inline QColor good;
inline QColor warning;
inline QColor bad;
inline QColor rejected;
inline QColor degraded;

}  // namespace colour

/// Sets the application's style, palette, font and style sheet. A widget that has copied a colour keeps it.
void applyTheme(Theme theme = Theme::Dark);

/// The panel's colour, with that share of the ink.
[[nodiscard]] QColor tinted(const QColor& ink, float share = 0.14F);

[[nodiscard]] QColor withAlpha(QColor base, int alpha);
[[nodiscard]] QFont fontOf(int pixels, QFont::Weight weight = QFont::Normal);

[[nodiscard]] QColor colourOf(fleet::Condition condition);
[[nodiscard]] QColor colourOf(fleet::Hue hue);
/// The stable pool is good, the candidate a warning, and the others neutral.
[[nodiscard]] QColor colourOfPool(const std::string& pool, const RoutePolicy& route);

}  // namespace switchyard::ui
