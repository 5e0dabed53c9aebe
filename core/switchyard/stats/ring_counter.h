#pragma once

#include <switchyard/base/spin_lock.h>
#include <switchyard/stats/ring.h>

#include <string>

namespace switchyard {

/// A ring counter at one moment.
struct RingReading {
    std::int64_t second = 0;
    /// By slot: `second` is at `second % counts.size()`.
    std::vector<std::uint64_t> counts;

    [[nodiscard]] std::size_t slotOf(std::size_t secondsAgo) const;
    /// Zero beyond the ring's size.
    [[nodiscard]] std::uint64_t countAt(std::size_t secondsAgo) const;
    /// Adds the counts that another ring, of any size, has for the same seconds. `offset` turns its numbers into ours.
    void add(const RingReading& other, std::int64_t offset = 0);
    /// This second and the three before, as the log shows them.
    [[nodiscard]] std::string describe() const;
};

/// Counts in one-second slots. Seconds come from `Clock::secondOf`. Thread-safe.
class RingCounter {
public:
    explicit RingCounter(std::size_t size = 5);

    /// A thread that arrives after the next second has begun is counted in the newer one.
    void add(std::int64_t second, std::uint64_t count = 1);
    /// Adds one unless the second has reached `threshold`, which makes the ring a fixed-window limiter.
    [[nodiscard]] bool tryAdd(std::int64_t second, std::uint64_t threshold);
    [[nodiscard]] RingReading read(std::int64_t second) const;
    /// Keeps the newest counts that fit.
    void resize(std::size_t size);

private:
    std::uint64_t& slotFor(std::int64_t second);

    mutable SpinLock lock_;
    Ring<std::uint64_t> ring_;
    std::int64_t newest_ = 0;
};

}  // namespace switchyard
