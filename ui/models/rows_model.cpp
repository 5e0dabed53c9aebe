#include "ui/models/rows_model.h"

#include "ui/theme/format.h"

namespace switchyard::ui {

void RowsModel::setRows(std::vector<Row> rows) {
    reconcile({}, rows_, rows, [](const Row& row) { return std::string_view{row.key}; });
    rows_ = std::move(rows);
    announceValues();
}

int RowsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int RowsModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(titles_.size());
}

QVariant RowsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const Row& row = rows_[static_cast<std::size_t>(index.row())];
    switch (role) {
    case Qt::DisplayRole:
        return row.cells.value(index.column()).replace('\n', ' ');
    case Qt::ToolTipRole:
        return literalTooltip(row.cells.value(index.column()));
    case Qt::ForegroundRole:
        return row.inks.contains(index.column()) ? row.inks.at(index.column()) : QVariant{};
    default:
        return {};
    }
}

QVariant RowsModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
    return role == Qt::DisplayRole ? titles_.value(section) : QVariant{};
}

}  // namespace switchyard::ui
