#pragma once

#include <switchyard/fleet/snapshot.h>

#include <QColor>
#include <QFont>

class QPainter;
class QPointF;
class QRectF;

namespace switchyard::ui {

namespace colour {
inline constexpr QColor window{0x11, 0x14, 0x1a};
inline constexpr QColor panel{0x19, 0x1d, 0x25};
inline constexpr QColor raised{0x21, 0x27, 0x33};
inline constexpr QColor border{0x2b, 0x32, 0x40};
inline constexpr QColor selected{0x1f, 0x30, 0x47};
inline constexpr QColor text{0xe4, 0xe8, 0xef};
inline constexpr QColor muted{0x8f, 0x9a, 0xac};
inline constexpr QColor accent{0x5a, 0xa2, 0xff};
inline constexpr QColor good{0x3f, 0xb9, 0x8a};
inline constexpr QColor warning{0xf0, 0xb1, 0x3e};
inline constexpr QColor bad{0xf3, 0x62, 0x5d};
inline constexpr QColor rejected{0x6d, 0x80, 0xa3};
inline constexpr QColor degraded{0xb1, 0x8c, 0xf6};
}  // namespace colour

/// Sets the application's style, palette, font and style sheet.
void applyTheme();

[[nodiscard]] QColor withAlpha(QColor base, int alpha);
[[nodiscard]] QFont fontOf(int pixels, QFont::Weight weight = QFont::Normal);

[[nodiscard]] QColor colourOf(fleet::Condition condition);
/// The stable pool is good, the candidate a warning, and the others neutral.
[[nodiscard]] QColor colourOfPool(const std::string& pool, const RoutePolicy& route);

/// Each kind of condition has a shape of its own, so that none is told by colour alone.
void paintMark(QPainter& painter, const QRectF& box, fleet::Condition condition);
/// Points down when open, and right when not.
void paintChevron(QPainter& painter, const QPointF& centre, bool open);
/// Cut short with an ellipsis to fit.
void paintText(QPainter& painter, const QRectF& box, const QString& text, const QColor& pen, const QFont& font,
               Qt::Alignment alignment = Qt::AlignLeft);

/// The four bands of a second's bar, from the bottom up.
struct Band {
    const char* name = "";
    QColor colour;
    std::uint64_t (*count)(const Counts&) = nullptr;
};

[[nodiscard]] const std::array<Band, 4>& bands();

}  // namespace switchyard::ui
