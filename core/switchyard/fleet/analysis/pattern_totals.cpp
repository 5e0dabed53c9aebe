#include <switchyard/fleet/analysis/patterns.h>

namespace switchyard::fleet {
namespace {

void addGate(PatternTotals& totals, const GateReport& gate, bool withBulkhead) {
    totals.evidence += gate.breaker.window;
    totals.repeats = std::max(totals.repeats, gate.breaker.repeats);
    totals.recovery = gate.breaker.recovery;
    if (gate.retry) {
        totals.retry = {totals.retry.retries + gate.retry->retries, totals.retry.budget + gate.retry->budget};
    }
    if (gate.bulkhead && withBulkhead) {
        const BulkheadStatus& one = *gate.bulkhead;
        const BulkheadStatus sum = totals.bulkhead.value_or(BulkheadStatus{});
        totals.bulkhead = {one.kind,
                           sum.limit + one.limit,
                           sum.inside + one.inside,
                           sum.waiting + one.waiting,
                           sum.queue + one.queue,
                           sum.threads + one.threads,
                           std::max(sum.unloaded, one.unloaded)};
    }
}

void addLimit(PatternTotals& totals, const LimitReport& limit) {
    LimiterStatus& whole = totals.limit;
    whole = {whole.spent + limit.whole.spent, whole.capacity + limit.whole.capacity,
             Percent::fromTenths(std::clamp(limit.whole.cold.tenths, whole.cold.tenths, Percent::whole)),
             std::max(whole.blockedFor, limit.whole.blockedFor)};
    if (limit.fleet) {
        totals.sharedBy = std::max(totals.sharedBy, limit.fleet->instances);
        totals.withoutLease += limit.fleet->leased ? 0 : 1;
    }
    if (limit.keys) {
        totals.keys.tracked += limit.keys->tracked;
        totals.keys.overflowed += limit.keys->overflowed;
        totals.keys.blocks += limit.keys->blocks;
        totals.keys.heaviest.insert(totals.keys.heaviest.end(), limit.keys->heaviest.begin(),
                                    limit.keys->heaviest.end());
    }
}

void addOutbox(PatternTotals& totals, const OutboxStatus& one, const std::string& url) {
    OutboxStatus& sum = totals.outbox ? *totals.outbox : totals.outbox.emplace();
    sum.messages += one.messages;
    sum.bytes += one.bytes;
    sum.dead += one.dead;
    sum.oldest = std::max(sum.oldest, one.oldest);
    sum.accepted += one.accepted;
    sum.delivered += one.delivered;
    sum.refused += one.refused;
    sum.failing = one.failing ? one.failing : sum.failing;
    sum.problem = sum.problem.empty() ? one.problem : sum.problem;
    for (const DeadLetter& letter : one.deadLetters) {
        totals.deadLetters.push_back({url, letter, one.dead});
    }
}

}  // namespace

void addPatterns(PatternTotals& totals, const ResourceReport& report, const std::string& url) {
    if (report.pools.empty()) {
        addGate(totals, report.whole, true);
    }
    const std::optional<BulkheadPolicy>& bulkhead = report.policy->bulkhead;
    const bool poolsShareOne = bulkhead && !bulkhead->shared.empty();
    for (const auto& [name, pool] : report.pools) {
        addGate(totals, pool, !poolsShareOne || name == report.pools.begin()->first);
    }
    std::ranges::transform(totals.wouldReject, report.whole.wouldReject, totals.wouldReject.begin(), std::plus{});
    if (!report.asideFor.empty()) {
        totals.asideFor = report.asideFor;
        ++totals.asideOn;
    }
    if (report.limit) {
        addLimit(totals, *report.limit);
    }
    if (report.cache) {
        totals.cache = CacheStatus{* report.cache} += totals.cache.value_or(CacheStatus{});
    }
    if (report.outbox) {
        addOutbox(totals, *report.outbox, url);
    }
}

}  // namespace switchyard::fleet
