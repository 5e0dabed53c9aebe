#include <switchyard/fleet/history/block.h>

#include <switchyard/policy/validate.h>

// A block is a run of LEB128 numbers: its slots and each one's coverage, then for each name its length, its bytes and a
// tally for each slot. A tally is a mask of the counts that are not zero, those counts, the number of latency bins,
// and for each bin its distance from the one before and its count.
namespace switchyard::fleet {
namespace {

void putNumber(std::string& bytes, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7U) {
        bytes += static_cast<char>(number | 0x80U);
    }
    bytes += static_cast<char>(number);
}

class BlockReader {
public:
    explicit BlockReader(std::string_view bytes) : rest_{bytes} {}

    [[nodiscard]] bool atEnd() const { return rest_.empty(); }

    std::uint64_t number(std::uint64_t most = std::uint64_t{1} << 53U) {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64; shift += 7) {
            const auto byte = static_cast<std::uint8_t>(text(1).front());
            value |= std::uint64_t{byte & 0x7fU} << shift;
            if (byte < 0x80) {
                require(value <= most);
                break;
            }
        }
        return std::min(value, most);
    }

    std::string_view text(std::size_t size) {
        require(size <= rest_.size());
        return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    }

    static void require(bool holds) {
        if (!holds) {
            throw InvalidValue{{}, "a block of counts is damaged"};
        }
    }

private:
    std::string_view rest_;
};

/// In the order of the mask's bits.
template <class AnyCounts>
auto countsIn(AnyCounts& counts) {
    std::array<decltype(&counts.slow), outcomeCount + Counts::besides.size()> all{};
    std::size_t next = 0;
    for (auto& count : counts.outcomes) {
        all.at(next++) = &count;
    }
    for (const auto& [name, count] : Counts::besides) {
        all.at(next++) = &(counts.*count);
    }
    return all;
}

void putTally(std::string& bytes, const Tally& tally) {
    std::uint64_t mask = 0;
    for (unsigned bit = 0; const std::uint64_t* count : countsIn(tally.counts)) {
        mask |= std::uint64_t{*count > 0 ? 1U : 0U} << bit++;
    }
    putNumber(bytes, mask);
    for (const std::uint64_t* count : countsIn(tally.counts)) {
        if (*count > 0) {
            putNumber(bytes, *count);
        }
    }
    putNumber(bytes, tally.latency.bins().size());
    for (std::size_t before = 0; const Histogram::Bin& bin : tally.latency.bins()) {
        putNumber(bytes, bin.bucket - std::exchange(before, bin.bucket));
        putNumber(bytes, bin.count);
    }
}

void readTally(BlockReader& reader, Tally& tally) {
    std::uint64_t mask = reader.number();
    for (std::uint64_t* count : countsIn(tally.counts)) {
        *count = mask % 2 == 1 ? reader.number() : 0;
        mask /= 2;
    }
    for (std::size_t bins = reader.number(Histogram::bucketCount), bucket = 0; bins > 0; --bins) {
        bucket += reader.number(Histogram::bucketCount - 1 - bucket);
        tally.latency.add(bucket, reader.number());
    }
}

}  // namespace

std::string Block::pack() const {
    std::string bytes;
    putNumber(bytes, covered.size());
    for (const int count : covered) {
        putNumber(bytes, static_cast<std::uint64_t>(count));
    }
    for (const auto& [name, series] : tallies) {
        putNumber(bytes, name.size());
        bytes += name;
        std::ranges::for_each(series, [&bytes](const Tally& tally) { putTally(bytes, tally); });
    }
    return bytes;
}

void Block::unpack(std::string_view bytes) {
    BlockReader reader{bytes};
    covered.resize(reader.number(seconds));
    std::ranges::generate(covered, [&reader] { return static_cast<int>(reader.number(minute)); });
    tallies.clear();
    while (!reader.atEnd()) {
        std::vector<Tally>& series = tallies[std::string{reader.text(reader.number())}];
        series.resize(covered.size());
        std::ranges::for_each(series, [&reader](Tally& tally) { readTally(reader, tally); });
    }
}

}  // namespace switchyard::fleet
