#include "ui/charts/time_chart.h"

#include "ui/charts/bars.h"
#include "ui/theme/format.h"
#include "ui/theme/paint.h"

#include <QMouseEvent>

namespace switchyard::ui {
namespace {

/// So that a line at the top figure is not cut in half.
constexpr double headroom = 1.04;
constexpr double leastDrag = 6;

/// The least round number at or above the value whose half is round too.
double roundTop(double value) {
    const double decade = std::pow(10.0, std::floor(std::log10(value)));
    for (const double step : {1.0, 2.0, 3.0, 4.0, 6.0, 8.0}) {
        if (step * decade >= value) {
            return step * decade;
        }
    }
    return 10 * decade;
}

QString formatValue(double value) { return value < 100 ? QString::number(value, 'g', 3) : formatRate(value); }

}  // namespace

TimeChart::TimeChart(const char* objectName, const QString& accessibleName, fleet::Playback& playback)
    : playback_{&playback} {
    setObjectName(objectName);
    setAccessibleName(accessibleName);
    setMinimumHeight(88);
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::CrossCursor);
}

TimeAxis TimeChart::axis() const { return {activity_.stretch(), QRectF{rect()}.adjusted(50, 14, -2, -18)}; }

void TimeChart::showCalls(const fleet::Activity& activity, Notes notes) {
    activity_ = activity;
    const double peak = peakRate(activity);
    setScale(peak > 0 ? std::optional{peak} : std::nullopt, 2, std::move(notes));
}

void TimeChart::showLines(const fleet::Activity& activity, std::vector<Line> lines, Notes notes) {
    activity_ = activity;
    lines_ = std::move(lines);
    std::optional<double> peak;
    for (const Line& line : lines_) {
        for (const std::optional<double>& value : line.values) {
            peak = std::max(peak, value);
        }
    }
    setScale(peak, peak > 0.0 ? 0.01 : 1, std::move(notes));
    (plot_ ? *plot_ : plot_.emplace()).setLines(lines_, top_);
}

void TimeChart::setScale(std::optional<double> peak, double leastTop, Notes notes) {
    const double dataTop = std::max(peak.value_or(0), leastTop);
    top_ = dataTop;
    // A level far above the data would flatten what matters.
    for (const Level& level : notes.levels) {
        top_ = level.value <= 3 * dataTop ? std::max(top_, level.value) : top_;
    }
    top_ = roundTop(top_) * headroom;
    notes_ = peak ? std::move(notes) : Notes{.whyEmpty = notes.whyEmpty};
    notes_.whyEmpty = peak ? "" : notes_.whyEmpty;
    pointAt(pointer_);
}

void TimeChart::pointAt(std::optional<double> x) {
    pointer_ = x;
    setAccessibleDescription(x && message().isEmpty() ? readout(*x).join('\n') : message());
    update();
}

QStringList TimeChart::readout(double x) const {
    if (activity_.samples.empty()) {
        return {};
    }
    const std::int64_t first = activity_.stretch().first;
    const std::int64_t place = (axis().secondAt(x) - first) / activity_.step;
    const fleet::Stretch covered{first + (place * activity_.step), first + ((place + 1) * activity_.step)};
    const auto index = static_cast<std::size_t>(place);
    const fleet::Sample& sample = activity_.samples[index];
    QStringList lines{formatClock(covered.first) + (activity_.step > 1 ? " + " + formatSpan(activity_.step) : "")};
    if (sample.seconds == 0) {
        return lines << tr("No data");
    }
    for (const Line& line : lines_) {
        const std::optional<double> value = index < line.values.size() ? line.values[index] : std::nullopt;
        lines << line.name + ": " + (value ? formatValue(*value) + notes_.unit : noFigure());
    }
    for (const Band& band : bands()) {
        if (const std::uint64_t count = band.count(sample.counts); !plot_ && (count > 0 || &band == bands().data())) {
            lines << band.name() + ": " + formatRate(sample.perSecond(count)) + " / s";
        }
    }
    for (const Marker& marker : notes_.markers) {
        if (constexpr qsizetype mostLines = 6; covered.contains(marker.second) && lines.size() < mostLines) {
            lines << marker.label + " · " + marker.detail;
        }
    }
    return lines;
}

void TimeChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter{this};
    const QRectF area = axis().box;
    paintAxes(painter);
    if (!message().isEmpty()) {
        painter.setPen(colour::muted);
        painter.setFont(fontOf(12));
        painter.drawText(area, Qt::AlignCenter | Qt::TextWordWrap, message());
    } else if (plot_) {
        painter.setRenderHint(QPainter::Antialiasing);
        plot_->paint(painter, area);
        painter.setRenderHint(QPainter::Antialiasing, false);
    } else {
        paintBars(painter, area, activity_, top_);
    }
    paintNotes(painter);
    paintPointer(painter);
    if (hasFocus()) {
        painter.setPen(colour::accent);
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
    }
}

void TimeChart::paintAxes(QPainter& painter) const {
    const TimeAxis time = axis();
    const QRectF& area = time.box;
    for (std::int64_t second = time.stretch.first; const fleet::Sample& sample : activity_.samples) {
        if (sample.seconds == 0 && message().isEmpty()) {
            painter.fillRect(time.boxOf({second, second + activity_.step}), QBrush{colour::border, Qt::BDiagPattern});
        }
        second += activity_.step;
    }
    for (const double share : {0.0, 0.5, 1.0}) {
        const double y = std::round(area.bottom() - (share * area.height() / headroom));
        if (message().isEmpty() || share != 0.5) {
            painter.fillRect(QRectF{area.left(), y, area.width(), 1}, colour::border);
        }
        if (message().isEmpty()) {
            paintText(painter, {0, y - 8, area.left() - 6, 16}, formatValue(share * top_ / headroom) + notes_.unit,
                      colour::muted, fontOf(11), Qt::AlignRight);
        }
    }
    const QRectF below{area.left(), area.bottom() + 2, area.width(), 14};
    for (const auto& [halves, side] : {std::pair{2, Qt::AlignLeft}, {1, Qt::AlignHCenter}, {0, Qt::AlignRight}}) {
        const std::int64_t back = time.stretch.length() * halves / 2;
        const QString clock = formatClock(time.stretch.end - back);
        const QString ago = back == 0 ? tr("now") : "−" + formatSpan(back);
        if (time.stretch.length() > 0 && (halves != 1 || area.width() > 300 || playback_->isLive())) {
            paintText(painter, below, playback_->isLive() ? ago : clock.right(time.stretch.length() > 3600 ? 14 : 8),
                      colour::muted, fontOf(11), side);
        }
    }
}

void TimeChart::paintNotes(QPainter& painter) const {
    const TimeAxis time = axis();
    const QRectF& area = time.box;
    const QFont font = fontOf(11);
    double taken = area.left();
    for (const Level& level : notes_.levels) {
        const bool fits = level.value <= top_;
        const double y = fits ? area.bottom() - (area.height() * level.value / top_) : area.top();
        const QString label = fits ? level.label : "↑ " + level.label;
        painter.setPen(QPen{level.colour, 1, Qt::DashLine});
        if (fits) {
            painter.drawLine(QPointF{area.left(), y}, QPointF{area.right(), y});
        }
        painter.fillRect(QRectF{area.left(), y - 14, QFontMetricsF{font}.horizontalAdvance(label) + 5, 13},
                         colour::panel);
        paintText(painter, {area.left() + 2, y - 14, area.width(), 13}, label, level.colour, font);
        taken += y < area.top() + 14 ? QFontMetricsF{font}.horizontalAdvance(label) + 8 : 0;
    }
    for (const Marker& marker : notes_.markers) {
        const double x = std::round(time.xOf(marker.second));
        const double length = QFontMetricsF{font}.horizontalAdvance(marker.label);
        const double left = x + 4 + length > area.right() ? x - 4 - length : x + 4;
        painter.setPen(QPen{colour::text, 1, Qt::DotLine});
        painter.drawLine(QPointF{x, area.top() - (x < taken ? 0 : 10)}, QPointF{x, area.bottom()});
        if (left >= taken) {
            paintText(painter, {left, area.top() - 14, length + 2, 13}, marker.label, colour::text, font);
            taken = left + length + 6;
        }
    }
    if (!playback_->isLive()) {
        painter.fillRect(QRectF{time.xOf(playback_->moment()) - 1, area.top(), 2, area.height() + 3}, colour::accent);
    }
}

void TimeChart::paintPointer(QPainter& painter) const {
    const TimeAxis time = axis();
    const QRectF& area = time.box;
    if (!pointer_) {
        return;
    }
    const double x = std::clamp(*pointer_, area.left(), area.right());
    if (press_ && std::abs(press_->x - *pointer_) >= leastDrag) {
        painter.fillRect(QRectF{QPointF{time.xOf(press_->second), area.top()}, QPointF{x, area.bottom()}}.normalized(),
                         withAlpha(colour::accent, 70));
        return;
    }
    const QStringList lines = message().isEmpty() ? readout(x) : QStringList{};
    if (lines.isEmpty()) {
        return;
    }
    const bool toTheLeft = x > width() / 2.0;
    double widest = 0;
    for (const QString& line : lines) {
        widest = std::max(widest, QFontMetricsF{fontOf(11)}.horizontalAdvance(line) + 18);
    }
    widest = std::min(widest, (toTheLeft ? x : width() - x) - 10);
    const QRectF card{toTheLeft ? x - 8 - widest : x + 8, 0, widest, 3 + (14.0 * static_cast<double>(lines.size()))};
    painter.fillRect(QRectF{x, area.top(), 1, area.height()}, colour::text);
    painter.setPen(colour::muted);
    painter.setBrush(colour::raised);
    painter.drawRect(card);
    for (double top = 2; const QString& line : lines) {
        paintText(painter, {card.left() + 8, top, widest - 16, 14}, line, top == 2 ? colour::muted : colour::text,
                  fontOf(11));
        top += 14;
    }
}

void TimeChart::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && !activity_.samples.empty()) {
        press_ = {event->position().x(), axis().secondAt(event->position().x())};
    }
}

void TimeChart::mouseMoveEvent(QMouseEvent* event) { pointAt(event->position().x()); }

void TimeChart::mouseReleaseEvent(QMouseEvent* event) {
    const std::optional<Press> press = std::exchange(press_, std::nullopt);
    const std::int64_t second = axis().secondAt(event->position().x());
    if (press && std::abs(press->x - event->position().x()) >= leastDrag) {
        playback_->zoom({std::min(press->second, second), std::max(press->second, second) + 1});
    } else if (press && !playback_->isLive()) {
        playback_->goTo(second);
    }
    update();
}

void TimeChart::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!activity_.samples.empty()) {
        playback_->goTo(axis().secondAt(event->position().x()));
    }
}

void TimeChart::leaveEvent(QEvent* /*event*/) { pointAt(std::nullopt); }

void TimeChart::focusOutEvent(QFocusEvent* /*event*/) { pointAt(std::nullopt); }

void TimeChart::keyPressEvent(QKeyEvent* event) {
    const QRectF area = axis().box;
    const double pitch = area.width() / static_cast<double>(std::max<std::size_t>(activity_.samples.size(), 1));
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) {
        const double from = pointer_.value_or(area.right() + (pitch / 2));
        pointAt(std::clamp(from + (event->key() == Qt::Key_Left ? -pitch : pitch), area.left() + (pitch / 2),
                           area.right() - (pitch / 2)));
    } else if (pointer_ && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        playback_->goTo(axis().secondAt(*pointer_));
    } else {
        QWidget::keyPressEvent(event);
    }
}

}  // namespace switchyard::ui
