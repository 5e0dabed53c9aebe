#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace switchyard {

/// Texts in order, with no repeats. Immutable, so a copy shares them however many they are.
class ValueSet {
public:
    ValueSet() = default;
    // NOLINTBEGIN(google-explicit-constructor): it is written as a list
    ValueSet(std::vector<std::string> values);
    ValueSet(std::initializer_list<std::string> values) : ValueSet{std::vector<std::string>{values}} {}
    // NOLINTEND(google-explicit-constructor)

    [[nodiscard]] const std::vector<std::string>& values() const noexcept;
    [[nodiscard]] bool contains(std::string_view value) const;
    /// The same for equal sets, in any process.
    [[nodiscard]] std::uint64_t digest() const noexcept { return data_ ? data_->digest : 0; }
    [[nodiscard]] bool isUtf8() const noexcept { return !data_ || data_->utf8; }

    bool operator==(const ValueSet& other) const { return data_ == other.data_ || values() == other.values(); }

private:
    struct Data {
        std::vector<std::string> values;
        std::uint64_t digest = 0;
        bool utf8 = true;
    };
    std::shared_ptr<const Data> data_;
};

/// An IPv4 address is held as the IPv6 address that maps it.
using IpAddress = std::array<std::uint8_t, 16>;

/// Also with a port, and in brackets. Empty for anything else.
[[nodiscard]] std::optional<IpAddress> parseIpAddress(std::string_view text);

struct AddressRange {
    IpAddress first{};
    int bits = 0;

    /// `10.0.0.0/8`, `2001:db8::/32` or one address.
    [[nodiscard]] static std::optional<AddressRange> parse(std::string_view text);
    /// The range of that many bits that has the address.
    [[nodiscard]] static AddressRange around(IpAddress address, int bits);
    [[nodiscard]] bool contains(const IpAddress& address) const { return around(address, bits).first == first; }
};

/// What an attribute must be: one of the values, or begin with one of the prefixes, or an address in one of the ranges.
struct Match {
    ValueSet values{};
    std::vector<std::string> prefixes{};
    std::vector<std::string> ranges{};

    /// Only in a status, which lists a few values of a large set: how many there are, and what tells such sets apart.
    std::size_t count = 0;
    std::string digest{};

    bool operator==(const Match&) const = default;
};

/// `vip`, `a, b, c and 99,997 more`, `/api*`, `10.0.0.0/8`
[[nodiscard]] std::string describe(const Match& match);

}  // namespace switchyard
