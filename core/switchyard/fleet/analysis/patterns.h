#pragma once

#include <switchyard/fleet/snapshot.h>

namespace switchyard::fleet {

/// Adds one answering instance.
void addPatterns(PatternTotals& totals, const ResourceReport& report, const std::string& url);

/// Empty while it keeps up.
[[nodiscard]] std::optional<Condition> conditionOf(const OutboxStatus& outbox);

/// One pattern of a resource, in words and figures.
struct PatternView {
    struct Row {
        std::string name;
        std::string figure;
    };

    std::string title;
    std::string state{};
    /// As its policy has them, for each instance.
    std::string settings{};
    /// Colours the state: `Guarded` while all is well.
    Condition condition = Condition::Guarded;
    /// How much of its capacity is in use, from 0 to 1.
    std::optional<double> fill{};
    std::vector<Row> rows{};
};

/// Those that the resource has, in the order in which a call meets them. None without data.
[[nodiscard]] std::vector<PatternView> describePatterns(const ResourceView& resource);

}  // namespace switchyard::fleet
