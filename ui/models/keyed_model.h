#pragma once

#include <QAbstractItemModel>

#include <algorithm>
#include <unordered_map>

namespace switchyard::ui {

/// A model whose rows keep their identity from one snapshot to the next, so that views keep their selection. It is a
/// flat table unless `index` and `parent` are overridden.
class KeyedModel : public QAbstractItemModel {
public:
    using QAbstractItemModel::QAbstractItemModel;

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override {
        return hasIndex(row, column, parent) ? createIndex(row, column) : QModelIndex{};
    }
    [[nodiscard]] QModelIndex parent(const QModelIndex& /*child*/) const override { return {}; }

protected:
    /// Removes, moves and inserts rows until they have the wanted keys, which must be unique, in the wanted order.
    /// A row that stays keeps its value.
    template <class Row, class KeyOf>
    void reconcile(const QModelIndex& parent, std::vector<Row>& rows, const std::vector<Row>& wanted, KeyOf keyOf) {
        if (std::ranges::equal(rows, wanted, {}, keyOf, keyOf)) {
            return;
        }
        std::unordered_map<std::invoke_result_t<KeyOf, const Row&>, int> places{wanted.size()};
        for (int place = 0; const Row& row : wanted) {
            places.emplace(keyOf(row), place++);
        }
        const auto placeOf = [&](const Row& row) {
            const auto found = places.find(keyOf(row));
            return found == places.end() ? -1 : found->second;
        };
        removeUnplaced(parent, rows, placeOf);
        sortByPlace(parent, rows, placeOf);
        for (int row = 0; row < std::ssize(wanted); ++row) {
            const int next = row < std::ssize(rows) ? placeOf(rows.begin()[row]) : static_cast<int>(wanted.size());
            if (next > row) {
                beginInsertRows(parent, row, next - 1);
                rows.insert(rows.begin() + row, wanted.begin() + row, wanted.begin() + next);
                endInsertRows();
                row = next;
            }
        }
    }

    void announceValues(const QModelIndex& parent = {}) {
        if (const int rows = rowCount(parent); rows > 0) {
            emit dataChanged(index(0, 0, parent), index(rows - 1, columnCount(parent) - 1, parent));
        }
    }

private:
    template <class Row, class PlaceOf>
    void removeUnplaced(const QModelIndex& parent, std::vector<Row>& rows, const PlaceOf& placeOf) {
        for (int end = static_cast<int>(rows.size()); end > 0; --end) {
            int first = end;
            while (first > 0 && placeOf(rows.begin()[first - 1]) < 0) {
                --first;
            }
            if (first < end) {
                beginRemoveRows(parent, first, end - 1);
                // Indexes may point into them until the removal ends.
                const std::vector<Row> removed(rows.begin() + first, rows.begin() + end);
                rows.erase(rows.begin() + first, rows.begin() + end);
                endRemoveRows();
                end = first;
            }
        }
    }

    template <class Row, class PlaceOf>
    void sortByPlace(const QModelIndex& parent, std::vector<Row>& rows, const PlaceOf& placeOf) {
        if (std::ranges::is_sorted(rows, {}, placeOf)) {
            return;
        }
        emit layoutAboutToBeChanged({}, VerticalSortHint);
        std::vector<std::pair<QModelIndex, int>> moved;
        for (const QModelIndex& held : persistentIndexList()) {
            if (held.parent() == parent) {
                moved.emplace_back(held, placeOf(rows.begin()[held.row()]));
            }
        }
        std::ranges::sort(rows, {}, placeOf);
        QModelIndexList from;
        QModelIndexList to;
        for (const auto& [held, place] : moved) {
            from << held;
            to << index(static_cast<int>(std::ranges::lower_bound(rows, place, {}, placeOf) - rows.begin()),
                        held.column(), parent);
        }
        changePersistentIndexList(from, to);
        emit layoutChanged({}, VerticalSortHint);
    }
};

}  // namespace switchyard::ui
