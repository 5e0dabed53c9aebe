#pragma once

#include "ui/models/filter.h"
#include "ui/models/keyed_model.h"

namespace switchyard::ui {

/// The fleet's events, the newest first. A change has one row for each service, however many instances took it.
class EventsModel : public KeyedModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Time, ServiceName, Instance, Subject, What, Author, Detail, ColumnCount };
    enum class Kinds : std::uint8_t { All, Transitions, Changes };

    using KeyedModel::KeyedModel;

    /// Those after `moment` are dimmed.
    void show(std::shared_ptr<const fleet::Events> events, const Filter& filter, Kinds kinds, std::int64_t moment);
    [[nodiscard]] const fleet::FleetEvent& eventAt(int row) const;
    /// Of each instance, the oldest first.
    [[nodiscard]] const fleet::Events& matching() const { return matching_; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Row {
        fleet::EventPtr event;
        int instances = 1;
    };

    [[nodiscard]] bool isWanted(const fleet::EventPtr& event);
    [[nodiscard]] static QString textOf(const Row& row, int column);

    std::shared_ptr<const fleet::Events> events_;
    Filter filter_;
    Kinds kinds_ = Kinds::All;
    std::int64_t moment_ = 0;
    /// Whether each matches the filter's text, which is slow to find out.
    std::unordered_map<fleet::EventPtr, bool> searched_;
    fleet::Events matching_;
    std::vector<Row> rows_;
};

}  // namespace switchyard::ui
