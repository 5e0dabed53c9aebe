#include "ui/theme/paint.h"

namespace switchyard::ui {

void paintMark(QPainter& painter, const QRectF& box, fleet::Condition condition) {
    using enum fleet::Condition;
    const QColor ink = colourOf(condition);
    const QPointF centre = box.center();
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(ink);
    switch (condition) {
    case Open:
        painter.drawRoundedRect(box, 1, 1);
        break;
    case Failing:
        painter.setPen(QPen{ink, 2});
        painter.drawLines({QLineF{box.topLeft(), box.bottomRight()}, QLineF{box.topRight(), box.bottomLeft()}});
        break;
    case Limiting:
        painter.drawPolygon(QPolygonF{{box.bottomLeft(), box.bottomRight(), {centre.x(), box.top()}}});
        break;
    case Degraded:
        painter.drawPolygon(QPolygonF{{box.topLeft(), box.topRight(), {centre.x(), box.bottom()}}});
        break;
    case Aside:
        painter.drawPolygon(QPolygonF{{box.topLeft(), box.bottomLeft(), {box.right(), centre.y()}}});
        break;
    case Queuing:
        painter.drawRects({QRectF{box.topLeft(), QSizeF{box.width(), box.height() / 3}},
                           QRectF{box.bottomLeft(), QSizeF{box.width(), -box.height() / 3}}});
        break;
    case Stuck:
        painter.drawPolygon(QPolygonF{{{centre.x(), box.top() - 1},
                                       {box.right() + 1, centre.y()},
                                       {centre.x(), box.bottom() + 1},
                                       {box.left() - 1, centre.y()}}});
        break;
    case HalfOpen:
        painter.drawPie(box, 90 * 16, 180 * 16);
        [[fallthrough]];
    case NoData:
        painter.setPen(QPen{ink, 1.2});
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(box.adjusted(0.5, 0.5, -0.5, -0.5));
        break;
    default:
        painter.drawEllipse(box);
    }
    painter.restore();
}

void paintChevron(QPainter& painter, const QPointF& centre, bool open) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour::text);
    painter.drawPolygon((open ? QPolygonF{{{-3.5, -2}, {3.5, -2}, {0, 3}}} : QPolygonF{{{-2, -3.5}, {-2, 3.5}, {3, 0}}})
                            .translated(centre));
}

void paintText(QPainter& painter, const QRectF& box, const QString& text, const QColor& pen, const QFont& font,
               Qt::Alignment alignment) {
    painter.setFont(font);
    painter.setPen(pen);
    painter.drawText(box, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine,
                     QFontMetricsF{font}.elidedText(text, Qt::ElideMiddle, box.width() + 1));
}

double pillWidth(const QString& text) {
    return QFontMetricsF{fontOf(12, QFont::DemiBold)}.horizontalAdvance(text) + 31;
}

void paintPill(QPainter& painter, const QRectF& pill, fleet::Condition condition, const QString& text) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(tinted(colourOf(condition), 0.17F));
    painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2);
    paintMark(painter, {pill.left() + 9, pill.center().y() - 4, 8, 8}, condition);
    paintText(painter, pill.adjusted(22, 0, -4, 0), text, colourOf(condition), fontOf(12, QFont::DemiBold));
}

}  // namespace switchyard::ui
