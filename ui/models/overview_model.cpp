#include "ui/models/overview_model.h"

#include "ui/theme/format.h"

#include <switchyard/fleet/analysis/explain.h>

namespace switchyard::ui {

using fleet::ResourceView;

namespace {

std::int64_t spanOf(const fleet::Snapshot& snapshot) {
    for (const fleet::ServiceView& service : snapshot.services) {
        if (!service.resources.empty()) {
            return service.resources.front().activity.stretch().length();
        }
    }
    return fleet::chartSeconds;
}

}  // namespace

void OverviewModel::show(fleet::SnapshotPtr snapshot, const Filter& filter, bool holdOrder) {
    // The rows point into the old snapshot until they are refreshed.
    const fleet::SnapshotPtr old = std::exchange(snapshot_, std::move(snapshot));
    order_.follow(*snapshot_);
    const bool sameFilter = std::exchange(filter_, filter) == filter;
    if (spanOf(*old) != spanOf(*snapshot_)) {
        emit headerDataChanged(Qt::Horizontal, Spark, Spark);
    }
    refresh(holdOrder && sameFilter);
}

void OverviewModel::sortBy(Column column) {
    sorted_ = column == Name || (column >= Rate && column <= Total) ? column : State;
    emit headerDataChanged(Qt::Horizontal, 0, ColumnCount - 1);
    refresh(false);
}

double OverviewModel::weightOf(const ResourceView& resource) const {
    switch (sorted_) {
    case State:
        return order_.rankOf(resource.key);
    case Rate:
        return resource.activity.rate();
    case Failed:
        return resource.activity.recent.failedShare().value_or(0);
    case P99:
        return static_cast<double>(resource.activity.recent.p99.value_or(Duration{}).count());
    case Total:
        return static_cast<double>(resource.totals.attempts());
    default:
        return 0;
    }
}

std::vector<OverviewModel::GroupPtr> OverviewModel::wantedGroups() const {
    std::vector<GroupPtr> groups;
    for (const fleet::ServiceView& service : snapshot_->services) {
        Group group{&service, {}};
        for (const ResourceView& resource : service.resources) {
            if ((filter_.text.isEmpty() || filter_.matches(resource.key.describe())) &&
                (!filter_.problemsOnly || order_.rankOf(resource.key) > 0)) {
                group.resources.push_back(&resource);
            }
        }
        std::ranges::stable_sort(group.resources, std::greater{},
                                 [this](const ResourceView* resource) { return weightOf(*resource); });
        if (!group.resources.empty() || (filter_.matches(service.name) && !filter_.problemsOnly)) {
            groups.push_back(std::make_shared<Group>(std::move(group)));
        }
    }
    std::ranges::stable_sort(groups, std::greater{}, [this](const GroupPtr& group) {
        return group->resources.empty() ? 0 : weightOf(*group->resources.front());
    });
    return groups;
}

void OverviewModel::keepPlaces(std::vector<GroupPtr>& wanted) const {
    std::map<std::pair<std::string_view, std::string_view>, int> places;
    for (int place = -std::numeric_limits<int>::max(); const GroupPtr& group : groups_) {
        places[{group->service->name, {}}] = ++place;
        for (const ResourceView* resource : group->resources) {
            places[{group->service->name, resource->key.name}] = ++place;
        }
    }
    std::ranges::stable_sort(wanted, {}, [&](const GroupPtr& group) { return places[{group->service->name, {}}]; });
    for (const GroupPtr& group : wanted) {
        std::ranges::stable_sort(group->resources, {}, [&](const ResourceView* resource) {
            return places[{resource->key.service, resource->key.name}];
        });
    }
}

void OverviewModel::refresh(bool holdOrder) {
    std::vector<GroupPtr> wanted = wantedGroups();
    if (holdOrder) {
        keepPlaces(wanted);
    }
    reconcile({}, groups_, wanted, [](const GroupPtr& group) { return std::string_view{group->service->name}; });
    for (std::size_t row = 0; row < wanted.size(); ++row) {
        const QModelIndex parent = index(static_cast<int>(row), 0);
        reconcile(parent, groups_[row]->resources, wanted[row]->resources,
                  [](const ResourceView* resource) { return std::string_view{resource->key.name}; });
        *groups_[row] = *wanted[row];
        announceValues(parent);
    }
    announceValues();
}

const ResourceView* OverviewModel::resourceAt(const QModelIndex& index) const {
    const auto* group = static_cast<const Group*>(index.constInternalPointer());
    return index.model() != this || group == nullptr ? nullptr
                                                     : group->resources[static_cast<std::size_t>(index.row())];
}

QModelIndex OverviewModel::indexOf(const fleet::ResourceKey& key, Column column) const {
    for (const auto& group : groups_) {
        const auto found = std::ranges::find(group->resources, key, &ResourceView::key);
        if (found != group->resources.end()) {
            return createIndex(static_cast<int>(found - group->resources.begin()), column, group.get());
        }
    }
    return {};
}

QModelIndex OverviewModel::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent)) {
        return {};
    }
    return createIndex(row, column, parent.isValid() ? groups_[static_cast<std::size_t>(parent.row())].get() : nullptr);
}

QModelIndex OverviewModel::parent(const QModelIndex& child) const {
    const auto group = std::ranges::find(groups_, child.constInternalPointer(), &GroupPtr::get);
    return child.constInternalPointer() == nullptr || group == groups_.end()
               ? QModelIndex{}
               : createIndex(static_cast<int>(group - groups_.begin()), 0);
}

int OverviewModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid()) {
        return static_cast<int>(groups_.size());
    }
    const bool isService = parent.constInternalPointer() == nullptr && parent.column() == 0;
    return isService ? static_cast<int>(groups_[static_cast<std::size_t>(parent.row())]->resources.size()) : 0;
}

int OverviewModel::columnCount(const QModelIndex& /*parent*/) const { return ColumnCount; }

QString OverviewModel::textOf(const ResourceView& resource, int column) const {
    if (column >= Rate && !resource.hasData()) {
        return noFigure();
    }
    switch (column) {
    case Name:
        return qt(resource.key.name);
    case State:
        return captionOf(resource.condition);
    case Instances:
        return tr("%1 of %2")
            .arg(std::ranges::count(resource.instances, resource.condition, &fleet::InstanceView::condition))
            .arg(resource.instances.size());
    case Rate:
        return formatRate(resource.activity.rate());
    case Failed:
        return formatShare(resource.activity.recent.failedShare());
    case P99:
        return formatLatency(resource.activity.recent.p99);
    case Total:
        return formatCount(resource.totals.attempts());
    case Degrade:
        if (resource.degradedOn == 0) {
            return resource.policy->degradable ? tr("off") : tr("not allowed");
        }
        return resource.degradedOn == resource.answering ? tr("on") : tr("partly on");
    default:
        return {};
    }
}

QString OverviewModel::tooltipOf(const ResourceView& resource, int column) const {
    if (column == Instances) {
        QStringList lines;
        for (const fleet::InstanceView& instance : resource.instances) {
            lines << qt(instance.name) + ": " + captionOf(instance.condition);
        }
        return lines.join('\n');
    }
    if (column == Degrade && !resource.policy->degradable) {
        return tr("Its config says degradable: false.");
    }
    return column == State ? qt(fleet::explain(resource, *snapshot_)) : textOf(resource, column);
}

QVariant OverviewModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
        return {};
    }
    if (const ResourceView* resource = resourceAt(index)) {
        const QString text =
            role == Qt::DisplayRole ? textOf(*resource, index.column()) : tooltipOf(*resource, index.column());
        return role == Qt::DisplayRole || text.isEmpty() ? text : literalTooltip(text);
    }
    const fleet::ServiceView& service = *groups_[static_cast<std::size_t>(index.row())]->service;
    if (role == Qt::DisplayRole && index.column() == Name) {
        return qt(service.name);
    }
    if (role == Qt::DisplayRole && index.column() == State) {
        return service.answering == service.instances
                   ? formatInstances(service.instances)
                   : tr("%1 of %2 answering").arg(service.answering).arg(service.instances);
    }
    return {};
}

QVariant OverviewModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
    if (role == Qt::TextAlignmentRole) {
        return static_cast<int>((section < Rate ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
    }
    if (role == Qt::ToolTipRole && section >= Rate && section <= Total) {
        return section == Total ? tr("Attempts since each answering instance started")
                                : tr("Over the last %1 seconds").arg(fleet::recentSeconds);
    }
    const QStringList titles{tr("Resource"), tr("State"),  tr("Instances"), formatSpan(spanOf(*snapshot_)),
                             tr("Calls/s"),  tr("Failed"), tr("p99"),       tr("Total"),
                             tr("Degrade")};
    return role == Qt::DisplayRole ? titles.value(section) + (section == sorted_ ? " ▾" : "") : QVariant{};
}

}  // namespace switchyard::ui
