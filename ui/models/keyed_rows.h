#pragma once

#include <algorithm>
#include <set>
#include <vector>

namespace switchyard::ui {

/// Makes `rows` hold the same keys as `wanted` by removing and inserting single rows, so that views keep their
/// selection and scroll position. Rows in both must be in the same order. Each callback must make its edit.
template <class Rows, class Wanted, class KeyOfRow, class KeyOfWanted, class Remove, class Insert>
void reconcileRows(const Rows& rows, const Wanted& wanted, KeyOfRow keyOfRow, KeyOfWanted keyOfWanted,
                   const Remove& remove, const Insert& insert) {
    if (std::ranges::equal(rows, wanted, {}, keyOfRow, keyOfWanted)) {
        return;
    }
    std::set<std::remove_cvref_t<std::invoke_result_t<KeyOfWanted, decltype(wanted.front())>>> keys;
    for (const auto& item : wanted) {
        keys.insert(std::invoke(keyOfWanted, item));
    }
    for (std::size_t row = rows.size(); row-- > 0;) {
        if (!keys.contains(std::invoke(keyOfRow, rows[row]))) {
            remove(static_cast<int>(row));
        }
    }
    for (std::size_t row = 0; row < wanted.size(); ++row) {
        if (row == rows.size() || std::invoke(keyOfRow, rows[row]) != std::invoke(keyOfWanted, wanted[row])) {
            insert(static_cast<int>(row), wanted[row]);
        }
    }
}

}  // namespace switchyard::ui
