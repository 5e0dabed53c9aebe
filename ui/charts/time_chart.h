#pragma once

#include "ui/charts/line_plot.h"
#include "ui/charts/markers.h"
#include "ui/charts/time_axis.h"

#include <switchyard/fleet/history/playback.h>

#include <QWidget>

namespace switchyard::ui {

/// A stretch of time, as stacked bars or as lines. The pointer or the arrow keys read out a sample. Dragging zooms the
/// whole window, and a double click or Enter takes it to that moment.
class TimeChart : public QWidget {
    Q_OBJECT

public:
    /// A dashed line across the chart.
    struct Level {
        double value = 0;
        QString label;
        QColor colour;
    };

    struct Notes {
        /// Follows each figure.
        QString unit{};
        std::vector<Level> levels{};
        std::vector<Marker> markers{};
        /// Why there is nothing to draw, if there is nothing.
        QString whyEmpty{};
    };

    /// The playback must outlive it.
    TimeChart(const char* objectName, const QString& accessibleName, fleet::Playback& playback);

    void showCalls(const fleet::Activity& activity, Notes notes);
    /// Each line has a value for each sample of the activity.
    void showLines(const fleet::Activity& activity, std::vector<Line> lines, Notes notes);
    /// What stands in place of data. Empty while there is some.
    [[nodiscard]] const QString& message() const { return notes_.whyEmpty; }
    [[nodiscard]] TimeAxis axis() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void setScale(std::optional<double> peak, double leastTop, Notes notes);
    void pointAt(std::optional<double> x);
    [[nodiscard]] QStringList readout(double x) const;
    void paintAxes(QPainter& painter) const;
    void paintNotes(QPainter& painter) const;
    void paintPointer(QPainter& painter) const;

    fleet::Playback* playback_;
    fleet::Activity activity_;
    std::vector<Line> lines_;
    std::optional<LinePlot> plot_;
    Notes notes_;
    double top_ = 1;
    std::optional<double> pointer_;

    struct Press {
        double x = 0;
        std::int64_t second = 0;
    };
    std::optional<Press> press_;
};

/// A line's values from each sample of an activity.
template <class Measure>
[[nodiscard]] Line measured(Line line, const fleet::Activity& activity, Measure measure) {
    std::ranges::transform(activity.samples, std::back_inserter(line.values), measure);
    return line;
}

[[nodiscard]] inline std::optional<double> inMillis(std::optional<Duration> latency) {
    return latency ? std::optional{std::chrono::duration<double, std::milli>{*latency}.count()} : std::nullopt;
}

}  // namespace switchyard::ui
