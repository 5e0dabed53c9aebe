#include <switchyard/stats/histogram.h>

#include <cmath>

namespace switchyard {

void Histogram::add(std::size_t bucket, std::uint64_t count) {
    if (count == 0) {
        return;
    }
    const auto place = std::ranges::lower_bound(bins_, bucket, {}, &Bin::bucket);
    if (place != bins_.end() && place->bucket == bucket) {
        place->count += count;
    } else {
        bins_.insert(place, {bucket, count});
    }
}

Histogram& Histogram::operator+=(const Histogram& other) {
    for (const Bin& bin : other.bins_) {
        add(bin.bucket, bin.count);
    }
    return *this;
}

std::optional<Duration> Histogram::quantile(double fraction) const {
    std::uint64_t total = 0;
    for (const Bin& bin : bins_) {
        total += bin.count;
    }
    const double rank = std::ceil(fraction * static_cast<double>(total));
    std::uint64_t seen = 0;
    for (const Bin& bin : bins_) {
        seen += bin.count;
        if (static_cast<double>(seen) >= rank) {
            return Duration{lowerBound(bin.bucket) + lowerBound(bin.bucket + 1)} / 2;
        }
    }
    return std::nullopt;
}

}  // namespace switchyard
