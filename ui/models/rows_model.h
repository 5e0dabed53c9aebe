#pragma once

#include "ui/models/keyed_model.h"

#include <QColor>

#include <map>

namespace switchyard::ui {

/// A table of text, for lists of up to a few thousand rows.
class RowsModel : public KeyedModel {
public:
    struct Row {
        std::string key;
        QStringList cells;
        /// By column, where it is not the usual one.
        std::map<int, QColor> inks{};
    };

    RowsModel(QStringList titles, QObject* parent) : KeyedModel{parent}, titles_{std::move(titles)} {}

    void setRows(std::vector<Row> rows);
    [[nodiscard]] const std::string& keyAt(int row) const { return rows_.at(static_cast<std::size_t>(row)).key; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QStringList titles_;
    std::vector<Row> rows_;
};

}  // namespace switchyard::ui
