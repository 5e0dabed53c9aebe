#include "ui/charts/legend.h"

#include "ui/theme/paint.h"

#include <QPainter>

namespace switchyard::ui {
namespace {

constexpr int swatchAndGaps = 21;

int entryWidth(const QString& name) {
    return std::min(QFontMetrics{fontOf(11)}.horizontalAdvance(name), 140) + swatchAndGaps;
}

}  // namespace

void Legend::setEntries(Entries entries) {
    entries_ = std::move(entries);
    int total = 0;
    for (const auto& [name, ink] : entries_) {
        total += entryWidth(name);
    }
    setFixedSize(total, 16);
    setAccessibleName(QObject::tr("Legend"));
    update();
}

void Legend::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter{this};
    double left = 0;
    for (const auto& [name, ink] : entries_) {
        painter.fillRect(QRectF{left + 7, 4, 8, 8}, ink);
        paintText(painter, {left + 19, 0, entryWidth(name) - 19.0, 16}, name, colour::muted, fontOf(11));
        left += entryWidth(name);
    }
}

}  // namespace switchyard::ui
