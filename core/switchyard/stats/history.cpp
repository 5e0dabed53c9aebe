#include <switchyard/stats/history.h>

namespace switchyard {
namespace {

void packNumber(std::string& bytes, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7U) {
        bytes.push_back(static_cast<char>(number | 0x80U));
    }
    bytes.push_back(static_cast<char>(number));
}

std::uint64_t unpackNumber(std::string_view& bytes) {
    std::uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        const std::uint64_t byte = static_cast<unsigned char>(bytes.front());
        bytes.remove_prefix(1);
        number |= (byte & 0x7fU) << shift;
        if (byte < 0x80) {
            return number;
        }
    }
}

Tally unpackTally(std::string_view bytes) {
    Tally tally;
    for (std::uint64_t& count : tally.counts.outcomes) {
        count = unpackNumber(bytes);
    }
    tally.counts.retries = unpackNumber(bytes);
    tally.counts.fallbacks = unpackNumber(bytes);
    for (std::size_t bucket = 0; !bytes.empty();) {
        bucket += unpackNumber(bytes);
        tally.latency.add(bucket, unpackNumber(bytes));
    }
    return tally;
}

}  // namespace

void History::append(std::int64_t second, const Tally& tally) {
    scratch_.clear();
    for (const std::uint64_t count : tally.counts.outcomes) {
        packNumber(scratch_, count);
    }
    packNumber(scratch_, tally.counts.retries);
    packNumber(scratch_, tally.counts.fallbacks);
    std::size_t previous = 0;
    for (const Histogram::Bin& bin : tally.latency.bins()) {
        packNumber(scratch_, bin.bucket - previous);
        packNumber(scratch_, bin.count);
        previous = bin.bucket;
    }
    if (!packed_) {
        packed_.emplace(length);
    }
    packed_->at(second) = scratch_;
}

Seconds History::read(std::int64_t first, std::int64_t end) const {
    Seconds seconds;
    for (std::int64_t second = std::max(first, end - length); packed_ && second < end; ++second) {
        if (const std::string* bytes = packed_->find(second)) {
            seconds.emplace_hint(seconds.end(), second, unpackTally(*bytes));
        }
    }
    return seconds;
}

}  // namespace switchyard
