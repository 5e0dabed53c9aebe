#pragma once

#include <switchyard/base/per_cpu.h>
#include <switchyard/route/route_table.h>

namespace switchyard::detail {

/// The table in force for one route, shared by its handles. Thread-safe.
class RouteState {
public:
    [[nodiscard]] std::shared_ptr<const RouteTable> table() const {
        Copy& copy = copies_.at(currentCpu());
        const std::scoped_lock lock{copy.lock};
        return copy.table;
    }
    /// For one thread at a time.
    void publish(const std::shared_ptr<const RouteTable>& table) {
        for (Copy& copy : copies_) {
            std::shared_ptr<const RouteTable> counted{std::make_shared<Owner>(table), table.get()};
            const std::scoped_lock lock{copy.lock};
            copy.table.swap(counted);
        }
    }

    [[nodiscard]] Decision decide(Attributes attributes, std::string_view key) const {
        const auto present = table();
        const RouteTable::Choice choice = present->choose(attributes, key);
        return {choice.group->policy->name, choice.share->pool->name()};
    }

private:
    /// Gives each processor a count of references of its own.
    struct alignas(cacheLine) Owner {
        std::shared_ptr<const RouteTable> table;
    };
    struct alignas(cacheLine) Copy {
        SpinLock lock;
        std::shared_ptr<const RouteTable> table;
    };

    mutable PerCpu<Copy> copies_;
};

}  // namespace switchyard::detail
