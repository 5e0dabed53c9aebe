#pragma once

#include <switchyard/fleet/snapshot.h>

#include <QAbstractItemModel>

namespace switchyard::ui {

/// Services, and under each its resources. Rows keep their identity from one snapshot to the next.
class OverviewModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Name, State, Instances, Spark, Rate, Failed, P99, Total, Degrade, ColumnCount };

    using QAbstractItemModel::QAbstractItemModel;

    void setSnapshot(fleet::SnapshotPtr snapshot);
    /// Keeps the resources whose service or name contains the text, ignoring case.
    void setFilter(const QString& text, bool problemsOnly);

    /// Null for a service's row. Valid until the next snapshot.
    [[nodiscard]] const fleet::ResourceView* resourceAt(const QModelIndex& index) const;
    [[nodiscard]] QModelIndex indexOf(const fleet::ResourceKey& key, Column column = Name) const;

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Group {
        const fleet::ServiceView* service = nullptr;
        std::vector<const fleet::ResourceView*> resources;
    };

    [[nodiscard]] std::vector<Group> wantedGroups() const;
    void refresh();
    void refreshResources(int row, const Group& wanted);
    [[nodiscard]] QString textOf(const fleet::ResourceView& resource, int column) const;
    [[nodiscard]] QString tooltipOf(const fleet::ResourceView& resource, int column) const;

    fleet::SnapshotPtr snapshot_ = std::make_shared<fleet::Snapshot>();
    QString filter_;
    bool problemsOnly_ = false;
    /// A resource's index points at its group, so groups must not move.
    std::vector<std::unique_ptr<Group>> groups_;
};

}  // namespace switchyard::ui
