#pragma once

#include <switchyard/fleet/snapshot.h>

#include <QAbstractTableModel>

namespace switchyard::ui {

/// One row for each address, in order of address.
class AgentsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Address, ServiceName, Instance, Token, Version, Skew, State, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    void setSnapshot(const fleet::Snapshot& snapshot);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    /// `Live`, or what is wrong and for how long.
    [[nodiscard]] static QString alarmsOf(const fleet::AgentView& agent);
    [[nodiscard]] static QString stateOf(const fleet::AgentView& agent);

private:
    std::vector<fleet::AgentView> agents_;
};

}  // namespace switchyard::ui
