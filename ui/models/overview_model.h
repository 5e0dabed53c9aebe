#pragma once

#include "ui/models/filter.h"
#include "ui/models/keyed_model.h"
#include "ui/models/overview_order.h"

namespace switchyard::ui {

/// Services, and under each its resources. The worst come first, unless it is sorted by another column.
class OverviewModel : public KeyedModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Name, State, Instances, Spark, Rate, Failed, P99, Total, Degrade, ColumnCount };

    using KeyedModel::KeyedModel;

    /// While `holdOrder`, rows that are there do not move, and new ones come last.
    void show(fleet::SnapshotPtr snapshot, const Filter& filter, bool holdOrder = false);
    /// Names go up, and all else down.
    void sortBy(Column column);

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

    using GroupPtr = std::shared_ptr<Group>;

    [[nodiscard]] double weightOf(const fleet::ResourceView& resource) const;
    [[nodiscard]] std::vector<GroupPtr> wantedGroups() const;
    void keepPlaces(std::vector<GroupPtr>& wanted) const;
    void refresh(bool holdOrder);
    [[nodiscard]] QString textOf(const fleet::ResourceView& resource, int column) const;
    [[nodiscard]] QString tooltipOf(const fleet::ResourceView& resource, int column) const;

    fleet::SnapshotPtr snapshot_ = std::make_shared<fleet::Snapshot>();
    Filter filter_;
    Column sorted_ = State;
    OverviewOrder order_;
    /// A resource's index points at its group, so groups must not move.
    std::vector<GroupPtr> groups_;
};

}  // namespace switchyard::ui
