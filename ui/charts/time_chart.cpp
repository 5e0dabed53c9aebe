#include "ui/charts/time_chart.h"

#include "ui/theme/format.h"
#include "ui/theme/theme.h"

#include <QBarSet>
#include <QChartView>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QStackedBarSeries>
#include <QVBoxLayout>
#include <QValueAxis>

#include <cmath>

namespace switchyard::ui {
namespace {

/// So that a line at the top figure is not cut in half.
constexpr double headroom = 1.04;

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

}  // namespace

/// The axes' figures, rules and message are painted here: Qt Charts would read them as HTML, and size its margins to
/// them so that stacked charts do not line up.
class TimeChart::View : public QChartView {
public:
    View() {
        setRenderHint(QPainter::Antialiasing);
        setFrameShape(QFrame::NoFrame);
        setBackgroundBrush(colour::panel);
        setFocusPolicy(Qt::NoFocus);
        setViewportUpdateMode(FullViewportUpdate);
        chart()->setBackgroundVisible(false);
        chart()->legend()->hide();
        chart()->layout()->setContentsMargins(0, 0, 0, 0);
        chart()->setMinimumSize(1, 1);
        seconds_->setRange(-0.5, fleet::chartSeconds - 0.5);
        seconds_->setVisible(false);
        values_->setVisible(false);
        chart()->addAxis(seconds_, Qt::AlignBottom);
        chart()->addAxis(values_, Qt::AlignLeft);
    }

    void setBars(const fleet::Activity& activity) {
        if (bars_ == nullptr) {
            bars_ = new QStackedBarSeries;
            bars_->setBarWidth(0.82);
            for (const Band& band : bands()) {
                auto* set = new QBarSet{band.name};
                set->setColor(band.colour);
                set->setBorderColor(Qt::transparent);
                set->append(QList<qreal>(fleet::chartSeconds, 0));
                bars_->append(set);
            }
            attach(bars_);
        }
        for (std::size_t band = 0; band < bands().size(); ++band) {
            QBarSet* set = bars_->barSets().at(static_cast<qsizetype>(band));
            QList<qreal> counts;
            for (const fleet::Sample& second : activity.seconds) {
                counts << static_cast<qreal>(bands().at(band).count(second.counts));
            }
            // Replacing values one by one would lay all the bars out again for each.
            set->remove(0, set->count());
            set->append(counts);
        }
    }

    void setLines(const std::vector<Line>& lines) {
        std::size_t used = 0;
        for (const Line& line : lines) {
            QList<QPointF> stretch;
            for (std::size_t second = 0; second <= line.values.size(); ++second) {
                if (const auto value = second < line.values.size() ? line.values[second] : std::nullopt) {
                    stretch << QPointF{static_cast<double>(second), *value};
                } else if (!stretch.isEmpty()) {
                    setStretch(used++, std::exchange(stretch, {}), line.colour);
                }
            }
        }
        for (; used < stretches_.size(); ++used) {
            stretches_[used]->clear();
        }
    }

    /// A rule far above the data is left out, or it would flatten what matters.
    void setScale(std::optional<double> peak, double leastTop, Notes notes) {
        double top = std::max(peak.value_or(0), leastTop);
        std::erase_if(notes.rules, [top](const Rule& rule) {
            return rule.orientation == Qt::Horizontal && rule.position > 3 * top;
        });
        for (const Rule& rule : notes.rules) {
            top = rule.orientation == Qt::Horizontal ? std::max(top, rule.position) : top;
        }
        values_->setRange(0, roundTop(top) * headroom);
        notes_ = peak ? Notes{notes.unit, notes.rules} : Notes{.whyEmpty = notes.whyEmpty};
        viewport()->update();
    }

    [[nodiscard]] const QString& message() const { return notes_.whyEmpty; }

protected:
    void resizeEvent(QResizeEvent* event) override {
        QChartView::resizeEvent(event);
        chart()->setPlotArea(plot());
    }

    void drawBackground(QPainter* painter, const QRectF& exposed) override {
        QChartView::drawBackground(painter, exposed);
        const QRectF area = plot();
        for (const double share : {0.0, 0.5, 1.0}) {
            const double y = std::round(area.bottom() - (share * area.height() / headroom));
            const double value = share * values_->max() / headroom;
            painter->fillRect(QRectF{area.left(), y, area.width(), 1}, colour::border);
            if (message().isEmpty()) {
                paintText(*painter, {0, y - 8, area.left() - 6, 16},
                          (value < 1000 ? QString::number(value) : formatRate(value)) + notes_.unit, colour::muted,
                          fontOf(11), Qt::AlignRight);
            }
        }
        const QRectF below{area.left(), area.bottom() + 2, area.width(), 14};
        paintText(*painter, below, "−60 s", colour::muted, fontOf(11));
        paintText(*painter, below, "−30 s", colour::muted, fontOf(11), Qt::AlignHCenter);
        paintText(*painter, below, TimeChart::tr("now"), colour::muted, fontOf(11), Qt::AlignRight);
    }

    void drawForeground(QPainter* painter, const QRectF& /*exposed*/) override {
        const QRectF area = plot();
        for (const Rule& rule : notes_.rules) {
            const bool level = rule.orientation == Qt::Horizontal;
            const double x = level ? area.left() : area.left() + (area.width() * rule.position / fleet::chartSeconds);
            const double y = level ? area.bottom() - (area.height() * rule.position / values_->max()) : area.top() - 10;
            painter->setPen(QPen{rule.colour, 1, Qt::DashLine});
            painter->drawLine(QPointF{x, y}, level ? QPointF{area.right(), y} : QPointF{x, area.bottom()});
            const bool flipped = x > area.right() - 50;
            paintText(*painter, {flipped ? x - 204 : x + 4, level ? y - 13 : y - 3, 200, 13}, rule.label, rule.colour,
                      fontOf(11), flipped ? Qt::AlignRight : Qt::AlignLeft);
        }
        if (!message().isEmpty()) {
            painter->fillRect(area.adjusted(0, 2, 0, -2), colour::panel);
            painter->setPen(colour::muted);
            painter->setFont(fontOf(12));
            painter->drawText(area, Qt::AlignCenter | Qt::TextWordWrap, message());
        }
    }

private:
    [[nodiscard]] QRectF plot() const { return QRectF{rect()}.adjusted(50, 14, -2, -18); }

    void attach(QAbstractSeries* series) {
        chart()->addSeries(series);
        series->attachAxis(seconds_);
        series->attachAxis(values_);
        seconds_->setRange(-0.5, fleet::chartSeconds - 0.5);
    }

    void setStretch(std::size_t index, QList<QPointF> points, const QColor& ink) {
        if (index == stretches_.size()) {
            attach(stretches_.emplace_back(new QLineSeries));
        }
        const bool lone = points.size() == 1;
        if (lone) {
            points << points[0] + QPointF{0.05, 0};
        }
        stretches_[index]->setPen(QPen{ink, lone ? 5 : 1.6, Qt::SolidLine, Qt::RoundCap});
        stretches_[index]->replace(points);
    }

    QValueAxis* seconds_ = new QValueAxis{this};
    QValueAxis* values_ = new QValueAxis{this};
    QStackedBarSeries* bars_ = nullptr;
    std::vector<QLineSeries*> stretches_;
    Notes notes_;
};

TimeChart::TimeChart(const QString& accessibleName) : view_{new View} {
    setAccessibleName(accessibleName);
    setMinimumHeight(84);
    view_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* layout = new QVBoxLayout{this};
    layout->setContentsMargins({});
    layout->addWidget(view_);
}

void TimeChart::showCalls(const fleet::Activity& activity, const Notes& notes) {
    std::uint64_t peak = 0;
    for (const fleet::Sample& second : activity.seconds) {
        peak = std::max(peak, second.counts.attempts());
    }
    view_->setBars(activity);
    view_->setScale(peak > 0 ? std::optional{static_cast<double>(peak)} : std::nullopt, 2, notes);
}

void TimeChart::showLines(const std::vector<Line>& lines, const Notes& notes) {
    std::optional<double> peak;
    for (const Line& line : lines) {
        for (const std::optional<double>& value : line.values) {
            peak = std::max(peak, value);
        }
    }
    view_->setLines(lines);
    view_->setScale(peak, peak > 0.0 ? 0.01 : 1, notes);
}

QString TimeChart::message() const { return view_->message(); }

}  // namespace switchyard::ui
