#pragma once

#include <switchyard/fleet/snapshot.h>

namespace switchyard::ui {

/// How far up the overview each resource belongs. A rank falls only after a while, so that rows do not jump about.
class OverviewOrder {
public:
    static constexpr std::int64_t settleSeconds = 10;

    void follow(const fleet::Snapshot& snapshot);
    /// Zero while all is well.
    [[nodiscard]] int rankOf(const fleet::ResourceKey& key) const;

private:
    struct Peak {
        int rank = 0;
        std::int64_t second = 0;
    };

    std::map<fleet::ResourceKey, Peak> peaks_;
};

}  // namespace switchyard::ui
