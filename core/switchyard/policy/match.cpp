#include <switchyard/policy/match.h>

#include <switchyard/base/text.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <charconv>
#include <format>

#include <arpa/inet.h>

namespace switchyard {
namespace {

constexpr int mappedBits = 96;

std::optional<IpAddress> parseBareAddress(std::string_view text) {
    std::array<char, INET6_ADDRSTRLEN + 1> terminated{};
    if (text.size() >= terminated.size() || text.contains('\0')) {
        return std::nullopt;
    }
    std::ranges::copy(text, terminated.begin());
    IpAddress address{};
    if (text.contains(':')) {
        return inet_pton(AF_INET6, terminated.data(), address.data()) == 1 ? std::optional{address} : std::nullopt;
    }
    address[10] = address[11] = 0xff;
    return inet_pton(AF_INET, terminated.data(), &address[12]) == 1 ? std::optional{address} : std::nullopt;
}

}  // namespace

ValueSet::ValueSet(std::vector<std::string> values) {
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
    Data data{std::move(values)};
    for (const std::string& value : data.values) {
        data.digest = XXH3_64bits_withSeed(value.data(), value.size(), data.digest + 1);
        data.utf8 = data.utf8 && switchyard::isUtf8(value);
    }
    data_ = std::make_shared<const Data>(std::move(data));
}

const std::vector<std::string>& ValueSet::values() const noexcept {
    static const std::vector<std::string> none;
    return data_ ? data_->values : none;
}

bool ValueSet::contains(std::string_view value) const {
    return std::binary_search(values().begin(), values().end(), value);
}

std::optional<IpAddress> parseIpAddress(std::string_view text) {
    if (text.starts_with('[')) {
        return parseBareAddress(text.substr(1, text.find(']') - 1));
    }
    return parseBareAddress(std::ranges::count(text, ':') == 1 ? text.substr(0, text.find(':')) : text);
}

std::optional<AddressRange> AddressRange::parse(std::string_view text) {
    const std::size_t slash = text.find('/');
    const auto first = parseBareAddress(text.substr(0, slash));
    const int skipped = !text.contains(':') ? mappedBits : 0;
    int bits = 128 - skipped;
    if (slash != std::string_view::npos) {
        const auto [end, error] = std::from_chars(text.begin() + slash + 1, text.end(), bits);
        bits = error == std::errc{} && end == text.end() ? bits : -1;
    }
    return first && bits >= 0 && bits <= 128 - skipped ? std::optional{around(*first, bits + skipped)} : std::nullopt;
}

AddressRange AddressRange::around(IpAddress address, int bits) {
    const std::span rest = std::span{address}.subspan(static_cast<std::size_t>(bits / 8));
    if (!rest.empty()) {
        rest.front() &= static_cast<std::uint8_t>(0xff00U >> (bits % 8));
        std::ranges::fill(rest.subspan(1), 0);
    }
    return {address, bits};
}

std::string describe(const Match& match) {
    constexpr std::size_t mostShown = 4;
    const std::vector<std::string>& values = match.values.values();
    std::vector<std::string> shown{values.begin(),
                                   values.begin() + static_cast<std::ptrdiff_t>(std::min(values.size(), mostShown))};
    for (const std::string& prefix : match.prefixes) {
        shown.push_back(prefix + "*");
    }
    shown.insert(shown.end(), match.ranges.begin(), match.ranges.end());
    shown.resize(std::min(shown.size(), mostShown));
    const std::size_t rest =
        std::max(values.size(), match.count) + match.prefixes.size() + match.ranges.size() - shown.size();
    return std::format("{}{}", joinedBy(shown, ", "), rest > 0 ? std::format(" and {} more", rest) : "");
}

}  // namespace switchyard
