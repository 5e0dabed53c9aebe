#include "ui/models/overview_model.h"

#include "ui/models/keyed_rows.h"
#include "ui/theme/format.h"

#include <switchyard/fleet/analysis/explain.h>

namespace switchyard::ui {

using fleet::ResourceView;

void OverviewModel::setSnapshot(fleet::SnapshotPtr snapshot) {
    // The rows point into the old snapshot until they are refreshed.
    const fleet::SnapshotPtr old = std::exchange(snapshot_, std::move(snapshot));
    refresh();
}

void OverviewModel::setFilter(const QString& text, bool problemsOnly) {
    filter_ = text.trimmed();
    problemsOnly_ = problemsOnly;
    refresh();
}

std::vector<OverviewModel::Group> OverviewModel::wantedGroups() const {
    const auto matches = [this](const std::string& name) {
        return filter_.isEmpty() || qt(name).contains(filter_, Qt::CaseInsensitive);
    };
    std::vector<Group> groups;
    for (const fleet::ServiceView& service : snapshot_->services) {
        Group group{&service, {}};
        for (const ResourceView& resource : service.resources) {
            const bool troubled =
                fleet::isProblem(resource.condition) || resource.answering < std::ssize(resource.instances);
            if ((matches(service.name) || matches(resource.key.name)) && (troubled || !problemsOnly_)) {
                group.resources.push_back(&resource);
            }
        }
        if (!group.resources.empty() || (matches(service.name) && !problemsOnly_)) {
            groups.push_back(std::move(group));
        }
    }
    return groups;
}

void OverviewModel::refresh() {
    const std::vector<Group> wanted = wantedGroups();
    reconcileRows(
        groups_, wanted, [](const auto& group) { return group->service->name; },
        [](const Group& group) { return group.service->name; },
        [this](int row) {
            beginRemoveRows({}, row, row);
            const auto removed = std::move(groups_[static_cast<std::size_t>(row)]);
            groups_.erase(groups_.begin() + row);
            endRemoveRows();
        },
        [this](int row, const Group& group) {
            beginInsertRows({}, row, row);
            groups_.insert(groups_.begin() + row, std::make_unique<Group>(group));
            endInsertRows();
        });
    for (int row = 0; row < std::ssize(wanted); ++row) {
        refreshResources(row, wanted[static_cast<std::size_t>(row)]);
    }
    if (!wanted.empty()) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
    }
}

void OverviewModel::refreshResources(int row, const Group& wanted) {
    Group& group = *groups_[static_cast<std::size_t>(row)];
    const QModelIndex parent = index(row, 0);
    const auto nameOf = [](const ResourceView* resource) -> const std::string& { return resource->key.name; };
    reconcileRows(
        group.resources, wanted.resources, nameOf, nameOf,
        [&](int child) {
            beginRemoveRows(parent, child, child);
            group.resources.erase(group.resources.begin() + child);
            endRemoveRows();
        },
        [&](int child, const ResourceView* resource) {
            beginInsertRows(parent, child, child);
            group.resources.insert(group.resources.begin() + child, resource);
            endInsertRows();
        });
    group = wanted;
    if (!group.resources.empty()) {
        emit dataChanged(index(0, 0, parent), index(rowCount(parent) - 1, ColumnCount - 1, parent));
    }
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
    const auto group = std::ranges::find(groups_, child.constInternalPointer(), &std::unique_ptr<Group>::get);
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
        return qt(nameOf(resource.condition));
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
            lines << qt(instance.name) + ": " + qt(nameOf(instance.condition));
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
    const QStringList titles{tr("Resource"), tr("State"), tr("Instances"), tr("Last 60 s"), tr("Calls/s"),
                             tr("Failed"),   tr("p99"),   tr("Total"),     tr("Degrade")};
    return role == Qt::DisplayRole ? titles.value(section) : QVariant{};
}

}  // namespace switchyard::ui
