#pragma once

#include <switchyard/policy/route_policy.h>
#include <switchyard/route/attributes.h>

#include <unordered_map>

namespace switchyard {

/// Finds the first group that a request matches. Groups that name values are found through an index, so the time does
/// not grow with their number or size. Immutable.
class Matcher {
public:
    /// The groups are valid, and the last matches everything.
    explicit Matcher(const std::vector<GroupPolicy>& groups);
    Matcher(const Matcher&) = delete;
    Matcher& operator=(const Matcher&) = delete;

    /// Whether it was made from groups with the same matches, in the same order.
    [[nodiscard]] bool suits(const std::vector<GroupPolicy>& groups) const;
    [[nodiscard]] std::size_t groupOf(Attributes attributes) const;

private:
    /// The address that was parsed last for one request, since many groups may ask for the same.
    struct Parsed {
        std::string_view text{};
        std::optional<IpAddress> address{};
    };
    struct Condition {
        std::string_view attribute;
        const Match* match;
        std::vector<AddressRange> ranges{};

        [[nodiscard]] bool holds(Attributes attributes, Parsed& parsed) const;
    };
    struct Index {
        std::string_view attribute;
        std::unordered_multimap<std::string_view, std::size_t> groups{};
    };

    void index(std::size_t group, const Condition& condition);
    [[nodiscard]] bool passes(std::size_t group, Attributes attributes, Parsed& parsed) const;

    std::vector<ByName<Match>> matches_;
    /// By group: all but the one that is in an index.
    std::vector<std::vector<Condition>> conditions_;
    std::vector<Index> indexes_;
    std::vector<std::size_t> unindexed_;
};

}  // namespace switchyard
