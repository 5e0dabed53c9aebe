#pragma once

#include <switchyard/guard/runtime.h>
#include <switchyard/route/route_table.h>

namespace switchyard::detail {

/// The table in force for one route, shared by its handles. Thread-safe.
struct RouteState {
    RouteState(std::string routeName, std::shared_ptr<Runtime> shared)
        : name{std::move(routeName)}, runtime{std::move(shared)} {}

    [[nodiscard]] std::shared_ptr<const RouteTable> table() const {
        const std::scoped_lock lock{lock_};
        return table_;
    }
    void publish(std::shared_ptr<const RouteTable> table) {
        const std::scoped_lock lock{lock_};
        table_.swap(table);
    }

    std::string name;
    std::shared_ptr<Runtime> runtime;

private:
    mutable SpinLock lock_;
    std::shared_ptr<const RouteTable> table_;
};

}  // namespace switchyard::detail
