#pragma once

#include "ui/models/overview_model.h"

#include <QStyledItemDelegate>

namespace switchyard::ui {

/// Paints the overview's rows: state pills, instance marks, sparklines and switches.
class OverviewDelegate : public QStyledItemDelegate {
public:
    OverviewDelegate(const OverviewModel& model, QObject* parent) : QStyledItemDelegate{parent}, model_{&model} {}

    /// Dims the switches.
    void setLocked(bool locked) { locked_ = locked; }
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    const OverviewModel* model_;
    bool locked_ = false;
};

}  // namespace switchyard::ui
