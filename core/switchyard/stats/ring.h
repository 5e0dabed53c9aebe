#pragma once

#include <cstdint>
#include <limits>
#include <vector>

namespace switchyard {

/// Slots indexed by a tick (a second, say) modulo their number. Each slot remembers its tick, so a stale one reads
/// as empty and is cleared by the next write: no thread has to sweep. Not thread-safe.
template <class Value>
class Ring {
public:
    explicit Ring(std::size_t size) : slots_(size) {}

    [[nodiscard]] std::size_t size() const noexcept { return slots_.size(); }
    [[nodiscard]] std::size_t indexOf(std::int64_t tick) const noexcept {
        const auto count = static_cast<std::int64_t>(slots_.size());
        return static_cast<std::size_t>(((tick % count) + count) % count);
    }

    /// Ticks must not go back by a lap or more.
    [[nodiscard]] Value& at(std::int64_t tick) {
        Slot& slot = slots_[indexOf(tick)];
        if (slot.tick != tick) {
            slot = Slot{tick, Value{}};
        }
        return slot.value;
    }

    /// Null if nothing was written in that tick, or its slot has been reused.
    [[nodiscard]] const Value* find(std::int64_t tick) const noexcept {
        const Slot& slot = slots_[indexOf(tick)];
        return slot.tick == tick ? &slot.value : nullptr;
    }

    [[nodiscard]] Value valueAt(std::int64_t tick) const {
        const Value* value = find(tick);
        return value != nullptr ? *value : Value{};
    }

    /// Of the lap that ends with `newest`.
    [[nodiscard]] Value sum(std::int64_t newest) const {
        Value total{};
        for (const Slot& slot : slots_) {
            if (slot.tick <= newest && slot.tick > newest - static_cast<std::int64_t>(slots_.size())) {
                total += slot.value;
            }
        }
        return total;
    }

    void clear() { slots_.assign(slots_.size(), Slot{}); }

private:
    struct Slot {
        std::int64_t tick = std::numeric_limits<std::int64_t>::min();
        Value value{};
    };
    std::vector<Slot> slots_;
};

}  // namespace switchyard
