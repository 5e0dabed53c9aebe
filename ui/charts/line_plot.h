#pragma once

#include <QColor>
#include <QGraphicsScene>

#include <optional>

class QChart;
class QLineSeries;
class QValueAxis;

namespace switchyard::ui {

/// One value for each sample, oldest first. Where there is none, the line has a gap.
struct Line {
    QString name;
    QColor colour;
    std::vector<std::optional<double>> values{};
    Qt::PenStyle style = Qt::SolidLine;
};

/// Lines and nothing else, by Qt Charts, which would read labels as HTML and size its margins to them.
class LinePlot {
public:
    LinePlot();

    void setLines(const std::vector<Line>& lines, double top);
    void paint(QPainter& painter, const QRectF& box);

private:
    void setStretch(std::size_t index, QList<QPointF> points, const Line& line);

    QGraphicsScene scene_;
    QChart* chart_;
    QValueAxis* samples_;
    QValueAxis* values_;
    std::vector<QLineSeries*> stretches_;
};

}  // namespace switchyard::ui
