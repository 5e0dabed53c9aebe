#pragma once

#include <switchyard/policy/route_policy.h>
#include <switchyard/route/attributes.h>

#include <unordered_map>

namespace switchyard {

/// Finds the first group that a request matches. Groups are found through an index, so the time does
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

        const std::optional<IpAddress>& of(std::string_view value);
    };
    struct Condition {
        std::string_view attribute;
        const Match* match;
        std::vector<AddressRange> ranges{};

        [[nodiscard]] bool holds(Attributes attributes, Parsed& parsed) const;
    };
    /// Groups, by what one of their attributes must be.
    struct Index {
        using Groups = std::unordered_multimap<std::string_view, std::size_t>;

        std::string_view attribute;
        Groups values{};
        /// By their length.
        std::map<std::size_t, Groups> prefixes{};
        /// By their bits, and then the bytes of their first address.
        std::map<int, Groups> ranges{};
    };

    void index(std::size_t group, Condition condition);
    [[nodiscard]] bool passes(std::size_t group, Attributes attributes, Parsed& parsed) const;

    std::vector<ByName<Match>> matches_;
    /// By group: all but the one that is in an index.
    std::vector<std::vector<Condition>> conditions_;
    std::vector<Index> indexes_;
    /// The indexes point into these.
    std::vector<std::vector<AddressRange>> indexedRanges_;
    /// The first group with no condition.
    std::size_t last_ = std::numeric_limits<std::size_t>::max();
};

}  // namespace switchyard
