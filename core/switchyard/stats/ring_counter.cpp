#include <switchyard/stats/ring_counter.h>

#include <algorithm>
#include <format>
#include <mutex>

namespace switchyard {

std::size_t RingReading::slotOf(std::size_t secondsAgo) const {
    return (static_cast<std::size_t>(second) + counts.size() - secondsAgo) % counts.size();
}

std::uint64_t RingReading::countAt(std::size_t secondsAgo) const {
    return secondsAgo < counts.size() ? counts[slotOf(secondsAgo)] : 0;
}

void RingReading::add(const RingReading& other, std::int64_t offset) {
    for (std::size_t age = 0; age < counts.size(); ++age) {
        const std::int64_t ageThere = other.second + offset - second + static_cast<std::int64_t>(age);
        counts[slotOf(age)] += ageThere >= 0 ? other.countAt(static_cast<std::size_t>(ageThere)) : 0;
    }
}

std::string RingReading::describe() const {
    return std::format("this second {}, 1s ago {}, 2s ago {}, 3s ago {}", countAt(0), countAt(1), countAt(2),
                       countAt(3));
}

RingCounter::RingCounter(std::size_t size) : ring_{std::max<std::size_t>(size, 1)} {}

std::uint64_t& RingCounter::slotFor(std::int64_t second) {
    newest_ = std::max(newest_, second);
    return ring_.at(newest_);
}

void RingCounter::add(std::int64_t second, std::uint64_t count) {
    const std::scoped_lock lock{lock_};
    slotFor(second) += count;
}

bool RingCounter::tryAdd(std::int64_t second, std::uint64_t threshold) {
    const std::scoped_lock lock{lock_};
    std::uint64_t& count = slotFor(second);
    if (count >= threshold) {
        return false;
    }
    ++count;
    return true;
}

RingReading RingCounter::read(std::int64_t second) const {
    const std::scoped_lock lock{lock_};
    RingReading reading{std::max(second, newest_), std::vector<std::uint64_t>(ring_.size())};
    for (std::size_t age = 0; age < ring_.size(); ++age) {
        reading.counts[reading.slotOf(age)] = ring_.valueAt(reading.second - static_cast<std::int64_t>(age));
    }
    return reading;
}

void RingCounter::resize(std::size_t size) {
    Ring<std::uint64_t> resized{std::max<std::size_t>(size, 1)};
    const std::scoped_lock lock{lock_};
    for (std::int64_t second = newest_; second > newest_ - static_cast<std::int64_t>(resized.size()); --second) {
        resized.at(second) = ring_.valueAt(second);
    }
    ring_ = std::move(resized);
}

}  // namespace switchyard
