#include "ui/charts/bars.h"

#include "ui/theme/theme.h"

#include <QCoreApplication>

#include <cmath>

namespace switchyard::ui {

QString Band::name() const { return QCoreApplication::translate("Band", source); }

const std::array<Band, 4>& bands() {
    static constexpr std::array<Band, 4> all{{
        {QT_TRANSLATE_NOOP("Band", "passed"), &colour::good, [](const Counts& counts) { return counts.passed(); }},
        {QT_TRANSLATE_NOOP("Band", "failed"), &colour::bad, [](const Counts& counts) { return counts.faults(); }},
        {QT_TRANSLATE_NOOP("Band", "rejected"), &colour::rejected,
         [](const Counts& counts) { return counts.rejected(); }},
        {QT_TRANSLATE_NOOP("Band", "degraded"), &colour::degraded,
         [](const Counts& counts) { return counts[Outcome::Degraded]; }},
    }};
    return all;
}

double peakRate(const fleet::Activity& activity) {
    double peak = 0;
    for (const fleet::Sample& sample : activity.samples) {
        peak = std::max(peak, sample.rate());
    }
    return peak;
}

void paintBars(QPainter& painter, const QRectF& box, const fleet::Activity& activity, double top) {
    const bool smooth = painter.testRenderHint(QPainter::Antialiasing);
    painter.setRenderHint(QPainter::Antialiasing, false);
    const double pitch = box.width() / static_cast<double>(std::max<std::size_t>(activity.samples.size(), 1));
    const double gap = pitch >= 4 ? 1 : 0;
    double left = box.left();
    for (const fleet::Sample& sample : activity.samples) {
        double bottom = box.bottom();
        for (const Band& band : bands()) {
            if (const std::uint64_t count = band.count(sample.counts); count > 0) {
                const double size = std::max(1.0, box.height() * sample.perSecond(count) / top);
                painter.fillRect(QRectF{QPointF{std::round(left), std::round(bottom - size)},
                                        QPointF{std::round(left + pitch) - gap, std::round(bottom)}},
                                 *band.colour);
                bottom -= size;
            }
        }
        left += pitch;
    }
    painter.setRenderHint(QPainter::Antialiasing, smooth);
}

void paintSparkline(QPainter& painter, const QRectF& box, const fleet::Activity& activity) {
    painter.fillRect(QRectF{box.left(), std::round(box.bottom()), box.width(), 1}, colour::border);
    paintBars(painter, box, activity, peakRate(activity));
}

}  // namespace switchyard::ui
