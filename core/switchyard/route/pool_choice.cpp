#include <switchyard/route/pool.h>

namespace switchyard::detail {

bool Pool::awaitsProbe(const Machine& machine) const {
    return machine.ejected && machine.passing && !machine.probing && !machine.breaker.isOpen(*runtime_->clock);
}

bool Pool::isWarming(const Machine& machine, TimePoint now) const {
    return now - policy_->slowStart < machine.warmFrom;
}

Pool::Prospect Pool::prospect(Tried tried) const {
    if (tried.empty() && anyInUse_.load(std::memory_order_relaxed)) [[likely]] {
        return Prospect::InUse;
    }
    const std::scoped_lock lock{lock_};
    Prospect best = Prospect::AllDrained;
    for (const auto& machine : machines_) {
        if ((machine->isInUse() || (tried.empty() && awaitsProbe(*machine))) &&
            std::ranges::count(tried, machine.get()) == 0) {
            return Prospect::InUse;
        }
        best = machine->draining ? best : Prospect::NoneInUse;
    }
    return best;
}

bool Pool::hasSoundBesides(const Machine& machine) const {
    const std::scoped_lock lock{lock_};
    return std::ranges::any_of(
        machines_, [&](const auto& other) { return other.get() != &machine && other->isInUse() && !other->tripped; });
}

// Zero for a machine that is as good as any. One that is warming is so only on a growing share of its own turns: it
// has the least load, and would get every call otherwise.
int Pool::objectionTo(const Machine& machine, Tried tried, bool hasTurn, TimePoint now) const {
    int objection = 0;
    if (isWarming(machine, now)) [[unlikely]] {
        const Duration warmth = std::max(now - machine.warmFrom, policy_->slowStart / 10);
        objection = hasTurn && runtime_->random.upTo(policy_->slowStart.count()) < warmth.count() ? 0 : 1;
    }
    if (!tried.empty() && std::ranges::count(tried, &machine) > 0) {
        objection += tried.back() == &machine ? 4 : 2;
    }
    return objection + (machine.isInUse() ? 0 : 8) + (machine.draining ? 16 : 0);
}

Pool::Choice Pool::choose(Tried tried, TimePoint now) noexcept {
    constexpr int enoughToCompare = 4;
    const std::scoped_lock lock{lock_};
    std::size_t best = turn_;
    std::pair<int, std::int64_t> lowest{std::numeric_limits<int>::max(), 0};
    int compared = 0;
    for (std::size_t step = 0, index = turn_; step < machines_.size() && compared < enoughToCompare;
         ++step, index = index + 1 == machines_.size() ? 0 : index + 1) {
        Machine& machine = *machines_[index];
        if (machine.ejected && tried.empty() && awaitsProbe(machine)) [[unlikely]] {
            if (const Breaker::Pass pass = machine.breaker.tryAcquire(now)) {
                machine.probing = true;
                ++machine.inFlight;
                return {machines_[index], pass, true};
            }
        }
        const std::pair rank{objectionTo(machine, tried, step == 0, now), machine.inFlight};
        compared += rank.first == 0 ? 1 : 0;
        if (rank < lowest) {
            lowest = rank;
            best = index;
        }
    }
    // Going on from the choice makes idle machines take turns; a warming one must not lose its turn to that.
    const std::size_t from = policy_->slowStart > Duration::zero() && machines_[turn_]->isInUse() ? turn_ : best;
    turn_ = from + 1 == machines_.size() ? 0 : from + 1;
    Machine& chosen = *machines_[best];
    ++chosen.inFlight;
    return {machines_[best], chosen.breaker.tryAcquire(now)};
}

void Pool::finish(const Choice& choice, const Itinerary::Ending& ending, TimePoint now) noexcept {
    Machine& machine = *choice.machine;
    const std::scoped_lock lock{lock_};
    --machine.inFlight;
    machine.meter.record(ending.outcome, ending.took, runtime_->clock->secondOf(now));
    const bool wasTripped = machine.tripped;
    machine.probing = machine.probing && !choice.isProbe;
    machine.breaker.record(
        choice.pass, {ending.detail.excused ? Outcome::Ignored : ending.outcome, ending.took, ending.detail}, now);
    if (machine.tripped != wasTripped) [[unlikely]] {
        settle(now);
    }
}

}  // namespace switchyard::detail
