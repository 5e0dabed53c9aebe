#pragma once

#include "ui/models/overview_model.h"

#include <QStyledItemDelegate>

namespace switchyard::ui {

/// Paints the overview's rows: state pills, instance marks, sparklines and switches.
class OverviewDelegate : public QStyledItemDelegate {
public:
    OverviewDelegate(const OverviewModel& model, QObject* parent) : QStyledItemDelegate{parent}, model_{&model} {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    const OverviewModel* model_;
};

}  // namespace switchyard::ui
