#pragma once

#include "ui/theme/theme.h"

#include <QPainter>

namespace switchyard::ui {

/// Each kind of condition has a shape of its own, so that none is told by colour alone.
void paintMark(QPainter& painter, const QRectF& box, fleet::Condition condition);
/// Points down when open, and right when not.
void paintChevron(QPainter& painter, const QPointF& centre, bool open);
/// Cut short with an ellipsis to fit.
void paintText(QPainter& painter, const QRectF& box, const QString& text, const QColor& pen, const QFont& font,
               Qt::Alignment alignment = Qt::AlignLeft);
[[nodiscard]] double pillWidth(const QString& text);
/// A condition's mark and some words, in its colour.
void paintPill(QPainter& painter, const QRectF& pill, fleet::Condition condition, const QString& text);

}  // namespace switchyard::ui
