#include "ui/charts/line_plot.h"

#include <QChart>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QValueAxis>

namespace switchyard::ui {

LinePlot::LinePlot() : chart_{new QChart}, samples_{new QValueAxis}, values_{new QValueAxis} {
    scene_.setItemIndexMethod(QGraphicsScene::NoIndex);
    scene_.addItem(chart_);
    chart_->setBackgroundVisible(false);
    chart_->legend()->hide();
    chart_->layout()->setContentsMargins(0, 0, 0, 0);
    chart_->setMinimumSize(1, 1);
    samples_->setVisible(false);
    values_->setVisible(false);
    chart_->addAxis(samples_, Qt::AlignBottom);
    chart_->addAxis(values_, Qt::AlignLeft);
}

void LinePlot::setLines(const std::vector<Line>& lines, double top) {
    std::size_t used = 0;
    for (const Line& line : lines) {
        QList<QPointF> stretch;
        for (std::size_t sample = 0; sample <= line.values.size(); ++sample) {
            if (const auto value = sample < line.values.size() ? line.values[sample] : std::nullopt) {
                stretch << QPointF{static_cast<double>(sample), *value};
            } else if (!stretch.isEmpty()) {
                setStretch(used++, std::exchange(stretch, {}), line);
            }
        }
    }
    for (; used < stretches_.size(); ++used) {
        stretches_[used]->clear();
    }
    samples_->setRange(-0.5, (lines.empty() ? 1 : static_cast<double>(lines.front().values.size())) - 0.5);
    values_->setRange(0, top);
}

void LinePlot::setStretch(std::size_t index, QList<QPointF> points, const Line& line) {
    if (index == stretches_.size()) {
        QLineSeries* series = stretches_.emplace_back(new QLineSeries);
        chart_->addSeries(series);
        series->attachAxis(samples_);
        series->attachAxis(values_);
    }
    const bool lone = points.size() == 1;
    if (lone) {
        points << points[0] + QPointF{0.05, 0};
    }
    stretches_[index]->setPen(QPen{line.colour, lone ? 5 : 1.6, lone ? Qt::SolidLine : line.style, Qt::RoundCap});
    stretches_[index]->replace(points);
}

void LinePlot::paint(QPainter& painter, const QRectF& box) {
    const QRectF whole = box.adjusted(-4, -4, 4, 4);
    if (chart_->plotArea() != box) {
        chart_->resize(whole.right(), whole.bottom());
        chart_->setPlotArea(box);
    }
    chart_->layout()->activate();
    scene_.render(&painter, whole, whole);
}

}  // namespace switchyard::ui
