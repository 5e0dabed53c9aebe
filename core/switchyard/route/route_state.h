#pragma once

#include <switchyard/route/route_table.h>

namespace switchyard::detail {

/// The table in force for one route, shared by its handles. Thread-safe.
class RouteState {
public:
    [[nodiscard]] std::shared_ptr<const RouteTable> table() const {
        const std::scoped_lock lock{lock_};
        return table_;
    }
    void publish(std::shared_ptr<const RouteTable> table) {
        const std::scoped_lock lock{lock_};
        table_.swap(table);
    }

    [[nodiscard]] Decision decide(Attributes attributes, std::string_view key) const {
        const auto present = table();
        const RouteTable::Choice choice = present->choose(attributes, key);
        return {choice.group->policy->name, choice.share->pool->name()};
    }

private:
    mutable SpinLock lock_;
    std::shared_ptr<const RouteTable> table_;
};

}  // namespace switchyard::detail
