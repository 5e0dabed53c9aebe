#pragma once

#include <switchyard/base/platform.h>

#include <algorithm>
#include <bit>
#include <vector>

namespace switchyard {

/// One cell for each processor, up to 16, so that threads running at once rarely share a cache line.
/// Two threads can still get the same cell: each cell does its own synchronisation.
template <class Cell>
class PerCpu {
    static_assert(alignof(Cell) >= cacheLine);

public:
    [[nodiscard]] Cell& at(std::size_t cpu) noexcept { return cells_[cpu & mask_]; }
    [[nodiscard]] auto begin() noexcept { return cells_.begin(); }
    [[nodiscard]] auto end() noexcept { return cells_.end(); }

private:
    static std::size_t cellCount() {
        static const std::size_t count = std::bit_ceil(std::clamp(std::thread::hardware_concurrency(), 1U, 16U));
        return count;
    }

    std::vector<Cell> cells_ = std::vector<Cell>(cellCount());
    std::size_t mask_ = cellCount() - 1;
};

}  // namespace switchyard
