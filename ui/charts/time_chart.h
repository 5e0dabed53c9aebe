#pragma once

#include <switchyard/fleet/snapshot.h>

#include <QWidget>

// Qt Charts is used only behind this header.
namespace switchyard::ui {

/// The last minute, second by second, as stacked bars or as lines.
class TimeChart : public QWidget {
    Q_OBJECT

public:
    /// One value for each second, oldest first. Where there is none, the line has a gap.
    struct Line {
        QColor colour;
        std::vector<std::optional<double>> values;
    };
    /// A dashed line across the chart, at a value or at a second counted from the oldest.
    struct Rule {
        Qt::Orientation orientation = Qt::Horizontal;
        double position = 0;
        QString label;
        QColor colour;
    };
    struct Notes {
        /// Follows each figure of the axis.
        QString unit{};
        std::vector<Rule> rules{};
        /// Why there is nothing to draw, if there is nothing.
        QString whyEmpty{};
    };

    explicit TimeChart(const QString& accessibleName);

    void showCalls(const fleet::Activity& activity, const Notes& notes);
    void showLines(const std::vector<Line>& lines, const Notes& notes);

    /// What stands in place of data. Empty while there is some.
    [[nodiscard]] QString message() const;

private:
    class View;
    View* view_;
};

/// A line's values from each second of an activity.
template <class Measure>
[[nodiscard]] TimeChart::Line lineOf(const fleet::Activity& activity, const QColor& ink, Measure measure) {
    TimeChart::Line line{ink, {}};
    std::ranges::transform(activity.seconds, std::back_inserter(line.values), measure);
    return line;
}

[[nodiscard]] inline std::optional<double> inMillis(std::optional<Duration> latency) {
    return latency ? std::optional{std::chrono::duration<double, std::milli>{*latency}.count()} : std::nullopt;
}

}  // namespace switchyard::ui
