#include "ui/charts/state_diagram.h"

#include "ui/theme/format.h"
#include "ui/theme/paint.h"

#include <QPainter>

namespace switchyard::ui {
namespace {

constexpr std::array diagramStates{fleet::Condition::Closed, fleet::Condition::Open, fleet::Condition::HalfOpen};

void paintArrow(QPainter& painter, const QList<QPointF>& path) {
    painter.setPen(QPen{colour::muted, 1.1});
    painter.drawPolyline(QPolygonF{path});
    QLineF barb{path.last(), path[path.size() - 2]};
    barb.setLength(5);
    for (const double turn : {40.0, -80.0}) {
        barb.setAngle(barb.angle() + turn);
        painter.drawLine(barb);
    }
}

}  // namespace

StateDiagram::StateDiagram() {
    setObjectName("stateDiagram");
    setAccessibleName(tr("Breaker states"));
    setFixedHeight(58);
}

void StateDiagram::show(const fleet::ResourceView& resource) {
    instances_ = {};
    known_ = resource.hasData();
    for (const fleet::InstanceView& instance : resource.instances) {
        instances_.at(static_cast<std::size_t>(instance.breaker.state)) +=
            instance.condition == fleet::Condition::NoData ? 0 : 1;
    }
    setAccessibleDescription(
        known_ ? tr("%1 closed, %2 open, %3 half-open").arg(instances_[0]).arg(instances_[1]).arg(instances_[2])
               : tr("No data"));
    update();
}

void StateDiagram::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter{this};
    painter.setRenderHint(QPainter::Antialiasing);
    constexpr double gap = 26;
    const double boxWidth = (width() - (2 * gap) - 1) / 3;
    std::array<QRectF, 3> boxes;
    for (std::size_t state = 0; state < boxes.size(); ++state) {
        const QRectF box = boxes.at(state) = {0.5 + (static_cast<double>(state) * (boxWidth + gap)), 0.5, boxWidth, 44};
        const int count = instances_.at(state);
        const QColor ink = count > 0 ? colourOf(diagramStates.at(state)) : colour::muted;
        painter.setPen(count > 0 ? ink : colour::border);
        painter.setBrush(count > 0 ? withAlpha(ink, 45) : colour::raised);
        painter.drawRoundedRect(box, 7, 7);
        paintText(painter, box.adjusted(0, 4, 0, -20), captionOf(diagramStates.at(state)), ink,
                  fontOf(13, QFont::DemiBold), Qt::AlignHCenter);
        const QString figure = count > 0 ? formatInstances(count) : "0";
        paintText(painter, box.adjusted(0, 22, 0, -4), known_ ? figure : noFigure(), colour::muted, fontOf(11),
                  Qt::AlignHCenter);
    }
    const auto& [closed, open, half] = boxes;
    paintArrow(painter, {{closed.right() + 6, 22.5}, {open.left() - 6, 22.5}});
    paintArrow(painter, {{open.right() + 6, 17.5}, {half.left() - 6, 17.5}});
    paintArrow(painter, {{half.left() - 6, 27.5}, {open.right() + 6, 27.5}});
    paintArrow(
        painter,
        {{half.center().x(), 45}, {half.center().x(), 55.5}, {closed.center().x(), 55.5}, {closed.center().x(), 46}});
}

}  // namespace switchyard::ui
