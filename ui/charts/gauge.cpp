#include "ui/charts/gauge.h"

#include "ui/theme/format.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace switchyard::ui {

void Gauge::show(double share, const QColor& ink) {
    share_ = share;
    ink_ = ink;
    setAccessibleDescription(formatShare(share));
    update();
}

void Gauge::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter{this};
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    const double thickness = height();
    painter.setBrush(colour::border);
    painter.drawRoundedRect(rect(), thickness / 2, thickness / 2);
    if (share_ > 0) {
        painter.setBrush(ink_);
        painter.drawRoundedRect(QRectF{0, 0, std::max(share_ * width(), thickness), thickness}, thickness / 2,
                                thickness / 2);
    }
}

}  // namespace switchyard::ui
