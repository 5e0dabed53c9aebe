#pragma once

#include <switchyard/base/time.h>

#include <cstdint>
#include <string>
#include <vector>

namespace switchyard {

/// One client's calls in the last five to ten seconds.
struct KeyUsage {
    /// Printable, and cut to 64 bytes. Empty for calls with no key.
    std::string key;
    std::uint64_t calls = 0;
    std::uint64_t refused = 0;

    bool operator==(const KeyUsage&) const = default;
};

/// Adds up the usage of equal keys, and keeps the heaviest, in order.
[[nodiscard]] std::vector<KeyUsage> mergeHeaviest(std::vector<KeyUsage> usage);

/// The keys with the most calls, kept as calls come so that reading them takes no pass over all keys.
/// Not thread-safe.
class HeaviestKeys {
public:
    static constexpr std::size_t most = 10;

    /// One key's counts, which its owner keeps.
    struct Counter {
        std::int64_t period = 0;
        std::uint64_t calls = 0;
        std::uint64_t refused = 0;
    };

    /// `label` is asked only when the key joins the list.
    template <class Label>
    void count(std::uint64_t id, Counter& counter, bool refused, TimePoint now, const Label& label) {
        if (Leader* leader = place(id, counter, refused, now)) {
            leader->usage.key = label();
        }
    }

    [[nodiscard]] std::vector<KeyUsage> read(TimePoint now);

private:
    struct Leader {
        std::uint64_t id = 0;
        KeyUsage usage{};
    };

    /// Returns the entry if it is new.
    Leader* place(std::uint64_t id, Counter& counter, bool refused, TimePoint now);
    void turnTo(TimePoint now);

    std::int64_t period_ = 0;
    TimePoint periodEnd_ = TimePoint::min();
    std::vector<Leader> current_;
    std::vector<Leader> previous_;
    /// No more than the calls of the lightest leader, once the list is full.
    std::uint64_t floor_ = 0;
};

}  // namespace switchyard
