#pragma once

#include <switchyard/breaker/breaker.h>

#include <forward_list>
#include <utility>

namespace switchyard {
class Bulkhead;
}

namespace switchyard::detail {

struct Lane;

struct alignas(64) Ticket {
    Lane* lane = nullptr;
    TimePoint start{};
    /// `never` while the ticket is free.
    TimePoint deadline = never;
    Breaker::Pass pass{};
    /// Counted as timed out, but still running and still holding its place in the bulkhead.
    bool overdue = false;
    /// It was left so little time that a timeout is no evidence.
    bool squeezed = false;
    /// In which it has a place. Null for a call that is only observed.
    Bulkhead* bulkhead = nullptr;
    Ticket* nextFree = nullptr;
};

/// The attempts running through one lane, so that one which hangs can be counted at its deadline. Not thread-safe.
class InFlight {
public:
    /// Allocates only at a new peak.
    [[nodiscard]] Ticket& add(Lane& lane) {
        if (firstFree_ == nullptr) [[unlikely]] {
            firstFree_ = &tickets_.emplace_front(&lane);
        }
        ++size_;
        return *std::exchange(firstFree_, firstFree_->nextFree);
    }

    void remove(Ticket& ticket) noexcept {
        ticket.deadline = never;
        ticket.overdue = false;
        ticket.nextFree = std::exchange(firstFree_, &ticket);
        --size_;
    }

    [[nodiscard]] std::uint32_t size() const noexcept { return size_; }

    /// Visits each attempt once, when it is first found past its deadline. Returns whether another deadline is ahead.
    template <class Visit>
    bool markOverdue(TimePoint now, const Visit& visit) {
        if (size_ == 0) {
            return false;
        }
        bool ahead = false;
        for (Ticket& ticket : tickets_) {
            if (ticket.deadline <= now && !ticket.overdue) {
                ticket.overdue = true;
                visit(ticket);
            }
            ahead = ahead || (ticket.deadline != never && !ticket.overdue);
        }
        return ahead;
    }

private:
    std::forward_list<Ticket> tickets_;
    Ticket* firstFree_ = nullptr;
    std::uint32_t size_ = 0;
};

}  // namespace switchyard::detail
