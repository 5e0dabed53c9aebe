#include "ui/delegates/overview_delegate.h"

#include "ui/theme/theme.h"

#include <QPainter>

namespace switchyard::ui {
namespace {

using fleet::ResourceView;

QRectF squareAt(double left, double middle, double side) { return {left, middle - (side / 2), side, side}; }

void paintPill(QPainter& painter, const QRectF& cell, fleet::Condition condition, const QString& text) {
    const QFont font = fontOf(12, QFont::DemiBold);
    const double middle = cell.center().y();
    const QRectF pill{cell.left(), middle - 10,
                      std::min(QFontMetricsF{font}.horizontalAdvance(text) + 31, cell.width() + 6), 20};
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(colourOf(condition), 40));
    painter.drawRoundedRect(pill, 10, 10);
    paintMark(painter, squareAt(pill.left() + 9, middle, 8), condition);
    paintText(painter, pill.adjusted(22, 0, -4, 0), text, colourOf(condition), font);
}

void paintInstances(QPainter& painter, const QRectF& cell, const ResourceView& resource, const QString& summary) {
    constexpr double pitch = 14;
    if (static_cast<double>(resource.instances.size()) * pitch > cell.width() + 4) {
        paintText(painter, cell, summary, colourOf(resource.condition), fontOf(12));
        return;
    }
    double left = cell.left();
    for (const fleet::InstanceView& instance : resource.instances) {
        paintMark(painter, squareAt(left, cell.center().y(), 10), instance.condition);
        left += pitch;
    }
}

void paintSparkline(QPainter& painter, const QRectF& cell, const fleet::Activity& activity) {
    std::uint64_t peak = 1;
    for (const fleet::Sample& second : activity.seconds) {
        peak = std::max(peak, second.counts.attempts());
    }
    constexpr double height = 20;
    const double pitch = cell.width() / fleet::chartSeconds;
    const double floor = std::round(cell.center().y() + (height / 2));
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.fillRect(QRectF{cell.left(), floor, cell.width(), 1}, colour::border);
    double left = cell.left();
    for (const fleet::Sample& second : activity.seconds) {
        double bottom = floor;
        for (const Band& band : bands()) {
            if (const std::uint64_t count = band.count(second.counts); count > 0) {
                const double size = std::max(1.0, height * static_cast<double>(count) / static_cast<double>(peak));
                painter.fillRect(QRectF{QPointF{std::round(left), std::round(bottom - size)},
                                        QPointF{std::round(left + pitch), std::round(bottom)}},
                                 band.colour);
                bottom -= size;
            }
        }
        left += pitch;
    }
}

void paintSwitch(QPainter& painter, const QRectF& cell, const ResourceView& resource) {
    const QRectF track{cell.right() - 40, cell.center().y() - 9, 32, 18};
    if (!resource.hasData() || !resource.policy->degradable) {
        paintText(painter, track.adjusted(-8, 0, 8, 0), resource.hasData() ? QObject::tr("never") : "–", colour::muted,
                  fontOf(11), Qt::AlignHCenter);
        return;
    }
    const bool on = resource.degradedOn > 0;
    const double travel = resource.degradedOn == resource.answering ? 14 : 7;
    painter.setPen(Qt::NoPen);
    painter.setBrush(on ? colour::degraded : colour::border.lighter(115));
    painter.drawRoundedRect(track, 9, 9);
    painter.setBrush(on ? colour::text : colour::muted);
    painter.drawEllipse(squareAt(track.left() + 2 + (on ? travel : 0), track.center().y(), 14));
}

void paintService(QPainter& painter, const QStyleOptionViewItem& option, const QModelIndex& index) {
    const QRectF cell = QRectF{option.rect}.adjusted(6, 0, -6, 0);
    const QString text = index.data().toString();
    if (index.column() != OverviewModel::Name) {
        paintText(painter, cell.adjusted(0, 0, 6, 0), text, colour::muted, fontOf(12));
        return;
    }
    paintChevron(painter, {cell.left() + 7, cell.center().y()}, option.state.testFlag(QStyle::State_Open));
    paintText(painter, cell.adjusted(20, 0, 0, 0), text, colour::text, fontOf(13, QFont::DemiBold));
}

}  // namespace

void OverviewDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const ResourceView* resource = model_->resourceAt(index);
    const QColor background = resource != nullptr ? colour::panel : colour::raised.darker(108);
    painter->save();
    painter->fillRect(option.rect, option.state.testFlag(QStyle::State_Selected) ? colour::selected : background);
    painter->fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), colour::raised);
    painter->setRenderHint(QPainter::Antialiasing);
    const QRectF cell = QRectF{option.rect}.adjusted(6, 0, -6, 0);
    const QString text = index.data().toString();
    if (resource == nullptr) {
        paintService(*painter, option, index);
    } else if (index.column() == OverviewModel::Name) {
        paintText(*painter, cell.adjusted(20, 0, 0, 0), text, colour::text, fontOf(13));
    } else if (index.column() == OverviewModel::State) {
        paintPill(*painter, cell, resource->condition, text);
    } else if (index.column() == OverviewModel::Instances) {
        paintInstances(*painter, cell, *resource, text);
    } else if (index.column() == OverviewModel::Spark) {
        paintSparkline(*painter, cell, resource->activity);
    } else if (index.column() == OverviewModel::Degrade) {
        paintSwitch(*painter, cell, *resource);
    } else {
        const bool alarming =
            index.column() == OverviewModel::Failed && resource->activity.recent.failedShare() >= 0.05;
        const QColor usual = index.column() == OverviewModel::Total ? colour::muted : colour::text;
        paintText(*painter, cell.adjusted(-6, 0, 0, 0), text, alarming ? colour::bad : usual, fontOf(13),
                  Qt::AlignRight);
    }
    painter->restore();
}

QSize OverviewDelegate::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const {
    return {60, 32};
}

}  // namespace switchyard::ui
