#include <switchyard/stats/history.h>

namespace switchyard {
namespace {

using Bytes = std::deque<std::uint8_t>;

void packNumber(Bytes& bytes, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7U) {
        bytes.push_back(static_cast<std::uint8_t>(number | 0x80U));
    }
    bytes.push_back(static_cast<std::uint8_t>(number));
}

std::uint64_t unpackNumber(Bytes::const_iterator& next) {
    std::uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        const std::uint64_t byte = *next++;
        number |= (byte & 0x7fU) << shift;
        if (byte < 0x80) {
            return number;
        }
    }
}

// A bin is its count doubled. If buckets were skipped before it, that is odd, and their number follows.
void packTally(Bytes& bytes, const Tally& tally) {
    for (const std::uint64_t count : tally.counts.outcomes) {
        packNumber(bytes, count);
    }
    for (const auto& [name, count] : Counts::besides) {
        packNumber(bytes, tally.counts.*count);
    }
    std::size_t expected = 0;
    for (const Histogram::Bin& bin : tally.latency.bins()) {
        packNumber(bytes, (bin.count * 2) + (bin.bucket == expected ? 0 : 1));
        if (bin.bucket != expected) {
            packNumber(bytes, bin.bucket - expected);
        }
        expected = bin.bucket + 1;
    }
}

Tally unpackTally(Bytes::const_iterator next, const Bytes::const_iterator& end) {
    Tally tally;
    for (std::uint64_t& count : tally.counts.outcomes) {
        count = unpackNumber(next);
    }
    for (const auto& [name, count] : Counts::besides) {
        tally.counts.*count = unpackNumber(next);
    }
    for (std::size_t bucket = 0; next != end; ++bucket) {
        const std::uint64_t doubled = unpackNumber(next);
        bucket += doubled % 2 == 0 ? 0 : unpackNumber(next);
        tally.latency.add(bucket, doubled / 2);
    }
    return tally;
}

}  // namespace

void History::append(std::int64_t second, const Tally& tally) {
    for (; !entries_.empty() && entries_.front().second <= second - length; entries_.pop_front()) {
        bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(entries_.front().size));
    }
    const std::size_t before = bytes_.size();
    packTally(bytes_, tally);
    entries_.push_back({second, bytes_.size() - before});
}

Seconds History::read(std::int64_t first, std::int64_t end) const {
    Seconds seconds;
    auto entryEnd = bytes_.end();
    for (auto entry = entries_.rbegin(); entry != entries_.rend() && entry->second >= std::max(first, end - length);
         ++entry) {
        const auto entryBegin = entryEnd - static_cast<std::ptrdiff_t>(entry->size);
        if (entry->second < end) {
            seconds.emplace_hint(seconds.begin(), entry->second, unpackTally(entryBegin, entryEnd));
        }
        entryEnd = entryBegin;
    }
    return seconds;
}

}  // namespace switchyard
