#include "ui/charts/state_timeline.h"

#include "ui/theme/format.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace switchyard::ui {
namespace {

constexpr int timelinePitch = 17;

}  // namespace

void StateTimeline::show(const fleet::ResourceView& resource) {
    instances_ = resource.instances;
    endSecond_ = resource.activity.endSecond;
    setFixedHeight(static_cast<int>(instances_.size()) * timelinePitch);
    update();
}

void StateTimeline::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter{this};
    const QFont font = fontOf(11);
    double labelWidth = 50;
    for (const fleet::InstanceView& instance : instances_) {
        labelWidth = std::clamp(QFontMetricsF{font}.horizontalAdvance(qt(instance.name)) + 8, labelWidth, 150.0);
    }
    double top = 0;
    for (const fleet::InstanceView& instance : instances_) {
        const QRectF bar{labelWidth, top + 2, width() - labelWidth - 2, timelinePitch - 5};
        paintText(painter, {0, top, labelWidth - 6, timelinePitch - 1}, qt(instance.name), colour::muted, font);
        painter.fillRect(bar, colour::raised);
        for (const auto& [second, condition] : instance.timeline) {
            const double share =
                std::clamp(1 - (static_cast<double>(endSecond_ - second) / fleet::chartSeconds), 0.0, 0.99);
            const QColor ink = fleet::isProblem(condition) ? colourOf(condition) : colourOf(condition).darker(160);
            painter.fillRect(bar.adjusted(share * bar.width(), 0, 0, 0),
                             condition == fleet::Condition::NoData ? colour::raised : ink);
        }
        top += timelinePitch;
    }
}

}  // namespace switchyard::ui
