#include "ui/charts/ring_dial.h"

#include "ui/theme/format.h"
#include "ui/theme/paint.h"

#include <QPainter>
#include <QtMath>

namespace switchyard::ui {

RingDial::RingDial() {
    setAccessibleName(tr("Ring counter"));
    setFixedSize(136, 136);
}

void RingDial::show(const RingReading& ring) {
    ring_ = ring;
    setAccessibleDescription(ring.counts.empty() ? tr("No data") : qt(ring.describe()));
    update();
}

void RingDial::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter{this};
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF disc = rect();
    const double radius = disc.width() / 2;
    const std::size_t size = ring_.counts.size();
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour::raised);
    painter.drawEllipse(disc.adjusted(1, 1, -1, -1));
    for (std::size_t age = 0; age < size; ++age) {
        const double sweep = 360.0 / static_cast<double>(size);
        const double start = 90 - (sweep * static_cast<double>(ring_.slotOf(age)));
        const int glow = static_cast<int>(110 * (size - age) / size);
        painter.setPen(QPen{colour::panel, size > 20 ? 1.0 : 3.0});
        painter.setBrush(age == 0 ? colour::accent : withAlpha(colour::accent, glow));
        painter.drawPie(disc, qRound(start * 16), qRound(-sweep * 16));
        if (constexpr std::size_t mostLabelled = 8; size <= mostLabelled) {
            const double middle = qDegreesToRadians(start - (sweep / 2));
            const QPointF at = disc.center() + (QPointF{std::cos(middle), -std::sin(middle)} * radius * 0.7);
            const std::uint64_t count = ring_.countAt(age);
            paintText(painter, {at.x() - 24, at.y() - 8, 48, 16},
                      count < 10'000 ? formatCount(count) : formatRate(static_cast<double>(count)),
                      age == 0 ? colour::window : colour::text, fontOf(11, QFont::DemiBold), Qt::AlignHCenter);
        }
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour::panel);
    painter.drawEllipse(disc.center(), radius * 0.4, radius * 0.4);
}

}  // namespace switchyard::ui
