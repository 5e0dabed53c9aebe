#include "ui/charts/state_timeline.h"

#include "ui/theme/format.h"
#include "ui/theme/paint.h"

#include <QMouseEvent>
#include <QToolTip>

namespace switchyard::ui {
namespace {

QString describeInstance(const fleet::InstanceView& instance) {
    QString text = qt(instance.name) + ": " + captionOf(instance.condition);
    text += instance.rate ? " · " + formatRate(*instance.rate) + " / s" : "";
    return text +
           (instance.failedShare ? StateTimeline::tr(" · %1 failed").arg(formatShare(instance.failedShare)) : "");
}

}  // namespace

StateTimeline::StateTimeline() {
    setObjectName("timeline");
    setAccessibleName(tr("State by instance"));
    setCursor(Qt::PointingHandCursor);
}

void StateTimeline::show(const fleet::ResourceView& resource, const std::vector<fleet::Stretch>& gaps) {
    instances_ = resource.instances;
    stretch_ = resource.activity.stretch();
    gaps_ = gaps;
    QStringList lines;
    std::ranges::transform(instances_, std::back_inserter(lines), describeInstance);
    setAccessibleDescription(lines.join('\n'));
    setFixedHeight(static_cast<int>(instances_.size()) * pitch);
    update();
}

const fleet::InstanceView* StateTimeline::instanceAt(int y) const {
    return y >= 0 && y / pitch < std::ssize(instances_) ? &instances_[static_cast<std::size_t>(y / pitch)] : nullptr;
}

bool StateTimeline::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto& help = dynamic_cast<const QHelpEvent&>(*event);
    if (const fleet::InstanceView* instance = instanceAt(help.y())) {
        QToolTip::showText(help.globalPos(), literalTooltip(describeInstance(*instance)), this);
    }
    return true;
}

void StateTimeline::mouseReleaseEvent(QMouseEvent* event) {
    if (const fleet::InstanceView* instance = instanceAt(event->position().toPoint().y())) {
        emit instanceChosen(qt(instance->url));
    }
}

void StateTimeline::paintRow(QPainter& painter, const fleet::InstanceView& instance, const TimeAxis& axis) const {
    const QBrush unknown{colour::border, Qt::BDiagPattern};
    painter.fillRect(axis.box, unknown);
    for (auto change = instance.timeline.begin(); change != instance.timeline.end(); ++change) {
        const bool isLast = std::next(change) == instance.timeline.end();
        QRectF part = axis.boxOf({change->second, isLast ? stretch_.end : std::next(change)->second});
        part.setLeft(isLast ? std::min(part.left(), part.right() - 3) : part.left());
        const bool troubled = fleet::isProblem(change->condition);
        if (change->condition == fleet::Condition::NoData) {
            continue;
        }
        // Trouble is taller, and named where there is room, so that colour is not all that tells it.
        painter.fillRect(troubled ? part : part.adjusted(0, 3, 0, -3),
                         troubled ? colourOf(change->condition) : tinted(colourOf(change->condition), 0.6F));
        if (const QString word = captionOf(change->condition);
            troubled && QFontMetricsF{fontOf(10, QFont::DemiBold)}.horizontalAdvance(word) + 6 < part.width()) {
            paintText(painter, part.adjusted(3, 0, 0, 0), word, colour::panel, fontOf(10, QFont::DemiBold));
        }
    }
    for (const fleet::Stretch& gap : gaps_) {
        painter.fillRect(axis.boxOf(gap), colour::panel);
        painter.fillRect(axis.boxOf(gap), unknown);
    }
}

void StateTimeline::paintEvent(QPaintEvent* event) {
    QPainter painter{this};
    const QFont font = fontOf(11);
    double labelWidth = 50;
    for (const fleet::InstanceView& instance : instances_) {
        labelWidth = std::clamp(QFontMetricsF{font}.horizontalAdvance(qt(instance.name)) + 8, labelWidth, 150.0);
    }
    for (int top = event->rect().top() / pitch * pitch; top <= event->rect().bottom(); top += pitch) {
        if (const fleet::InstanceView* instance = instanceAt(top)) {
            paintText(painter, {0, 1.0 * top, labelWidth - 6, pitch - 1}, qt(instance->name), colour::muted, font);
            paintRow(painter, *instance, {stretch_, {labelWidth, top + 2.0, width() - labelWidth - 2, pitch - 4}});
        }
    }
}

}  // namespace switchyard::ui
