#pragma once

#include <switchyard/base/spin_lock.h>

#include <cstdint>
#include <mutex>
#include <random>

namespace switchyard {

/// Seeded randomness for jitter and unkeyed routing; not for secrets. Thread-safe.
class Random {
public:
    explicit Random(std::uint64_t seed) : engine_{seed} {}

    /// Uniform from zero to `highest`, both included.
    [[nodiscard]] std::int64_t upTo(std::int64_t highest) {
        const std::scoped_lock lock{lock_};
        return std::uniform_int_distribution<std::int64_t>{0, highest}(engine_);
    }

private:
    SpinLock lock_;
    std::mt19937_64 engine_;
};

}  // namespace switchyard
