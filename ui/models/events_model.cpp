#include "ui/models/events_model.h"

#include "ui/models/event_words.h"
#include "ui/theme/theme.h"

namespace switchyard::ui {

bool EventsModel::isWanted(const fleet::EventPtr& event) {
    if ((kinds_ != Kinds::All && (event->change != nullptr) != (kinds_ == Kinds::Changes)) ||
        (filter_.problemsOnly && !isBadNews(*event))) {
        return false;
    }
    if (filter_.text.isEmpty()) {
        return true;
    }
    const auto [entry, isNew] = searched_.try_emplace(event);
    if (isNew) {
        QString all = qt(event->kind + " " + event->state + (event->change ? " " + event->change->id : ""));
        for (int column = ServiceName; column < ColumnCount; ++column) {
            all += " " + textOf({event}, column);
        }
        entry->second = filter_.matches(all);
    }
    return entry->second;
}

void EventsModel::show(std::shared_ptr<const fleet::Events> events, const Filter& filter, Kinds kinds,
                       std::int64_t moment) {
    if (std::exchange(moment_, moment) != moment) {
        announceValues();
    }
    if (events == events_ && filter == filter_ && kinds == kinds_) {
        return;
    }
    if (filter.text != filter_.text || searched_.size() > 2 * events->size()) {
        searched_.clear();
    }
    events_ = std::move(events);
    filter_ = filter;
    kinds_ = kinds;
    matching_.clear();
    std::ranges::copy_if(*events_, std::back_inserter(matching_), std::bind_front(&EventsModel::isWanted, this));
    std::vector<Row> wanted;
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> rowOfChange;
    for (const fleet::EventPtr& event : matching_) {
        const std::size_t row =
            event->change ? rowOfChange.try_emplace({event->change->id, event->service}, wanted.size()).first->second
                          : wanted.size();
        if (row == wanted.size()) {
            wanted.push_back({event});
        } else {
            ++wanted[row].instances;
        }
    }
    std::ranges::reverse(wanted);
    reconcile({}, rows_, wanted, [](const Row& row) { return std::string_view{row.event->id}; });
    rows_ = std::move(wanted);
    announceValues();
}

const fleet::FleetEvent& EventsModel::eventAt(int row) const { return *rows_.at(static_cast<std::size_t>(row)).event; }

int EventsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int EventsModel::columnCount(const QModelIndex& parent) const { return parent.isValid() ? 0 : ColumnCount; }

QString EventsModel::textOf(const Row& row, int column) {
    const fleet::FleetEvent& event = *row.event;
    switch (column) {
    case Time:
        return formatClock(event.second());
    case ServiceName:
        return qt(event.service);
    case Instance:
        if (event.instance.empty()) {
            return tr("whole service");
        }
        return row.instances > 1 ? formatInstances(row.instances) : qt(event.instance);
    case Subject:
        return qt(event.pool.empty() ? event.subject : event.subject + " › " + event.pool);
    case What:
        return whatHappened(event);
    case Author:
        return event.change ? qt(event.change->author) : "";
    default:
        return detailOf(event);
    }
}

QVariant EventsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const Row& row = rows_[static_cast<std::size_t>(index.row())];
    if (role == Qt::DisplayRole) {
        return textOf(row, index.column()).replace('\n', ' ');
    }
    if (role == Qt::ToolTipRole) {
        return literalTooltip(index.column() == Time ? tr("Show this moment on the charts")
                                                     : textOf(row, index.column()));
    }
    if (role != Qt::ForegroundRole) {
        return {};
    }
    if (index.column() == Time) {
        return colour::accent;
    }
    if (row.event->second() > moment_) {
        return tinted(colour::muted, 0.7F);
    }
    if (index.column() == What && isBadNews(*row.event)) {
        return colour::bad;
    }
    return index.column() == What && row.event->change ? colour::degraded : colour::text;
}

QVariant EventsModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
    const QStringList titles{tr("Time"),  tr("Service"), tr("Instance"), tr("Subject"),
                             tr("Event"), tr("By"),      tr("Detail")};
    return role == Qt::DisplayRole ? titles.value(section) : QVariant{};
}

}  // namespace switchyard::ui
