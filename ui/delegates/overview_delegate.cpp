#include "ui/delegates/overview_delegate.h"

#include "ui/charts/bars.h"
#include "ui/theme/paint.h"

#include <QPainter>

namespace switchyard::ui {
namespace {

using fleet::ResourceView;

QRectF squareAt(double left, double middle, double side) { return {left, middle - (side / 2), side, side}; }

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
    painter.setBrush(on ? colour::degraded : colour::border);
    painter.drawRoundedRect(track, 9, 9);
    painter.setBrush(on ? colour::panel : colour::muted);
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
    const QColor background = resource != nullptr ? colour::panel : colour::raised;
    painter->save();
    painter->fillRect(option.rect, option.state.testFlag(QStyle::State_Selected) ? colour::selected : background);
    painter->fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), colour::raised);
    if (option.state.testFlag(QStyle::State_HasFocus) && option.state.testFlag(QStyle::State_KeyboardFocusChange) &&
        index.column() == OverviewModel::Name) {
        painter->fillRect(QRect{option.rect.topLeft(), QSize{2, option.rect.height()}}, colour::accent);
    }
    painter->setRenderHint(QPainter::Antialiasing);
    const QRectF cell = QRectF{option.rect}.adjusted(6, 0, -6, 0);
    const QString text = index.data().toString();
    if (resource == nullptr) {
        paintService(*painter, option, index);
    } else if (index.column() == OverviewModel::Name) {
        paintText(*painter, cell.adjusted(20, 0, 0, 0), text, colour::text, fontOf(13));
    } else if (index.column() == OverviewModel::State) {
        paintPill(*painter, {cell.left(), cell.center().y() - 10, std::min(pillWidth(text), cell.width() + 6), 20},
                  resource->condition, text);
    } else if (index.column() == OverviewModel::Instances) {
        paintInstances(*painter, cell, *resource, text);
    } else if (index.column() == OverviewModel::Spark) {
        paintSparkline(*painter, {cell.left(), cell.center().y() - 10, cell.width(), 20}, resource->activity);
    } else if (index.column() == OverviewModel::Degrade) {
        painter->setOpacity(locked_ ? 0.45 : 1);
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
