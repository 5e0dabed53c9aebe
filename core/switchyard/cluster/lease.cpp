#include <switchyard/cluster/lease.h>

#include <switchyard/cluster/lease_script.h>

#include <cmath>
#include <format>

namespace switchyard::redis {
namespace {

constexpr std::chrono::milliseconds longestGap{400};

double inSeconds(Duration span) { return std::chrono::duration<double>{span}.count(); }

}  // namespace

Lease::Lease(const Tenant& tenant, const std::string& resource, std::shared_ptr<FleetLimiter> limiter, TimePoint now)
    : tenant_{&tenant},
      key_{std::format("{}:limit{}:{{{}/{}}}", tenant.config.prefix, formatVersion, tenant.service, resource)},
      limiter_{std::move(limiter)},
      askedAt_{now - longestGap},
      reading_{limiter_->read(now)} {}

Duration Lease::shortestGap() const {
    return std::clamp<Duration>(instances_ * std::chrono::microseconds{200}, std::chrono::milliseconds{50}, longestGap);
}

bool Lease::isDue(TimePoint now) const {
    const FleetLimiter::Reading present = limiter_->read(now);
    const bool runsLow =
        present.asked != reading_.asked && (2 * present.left <= granted_ || present.left < present.dearest);
    const bool hasChanged = present.perSecond != reading_.perSecond;
    return now - askedAt_ >= (runsLow || hasChanged || !present.leased ? shortestGap() : Duration{longestGap});
}

Command Lease::command(const char* mode, std::int64_t spent) const {
    // The leases must carry the whole rate from one renewal to the next.
    const double burst = std::max(reading_.burst, 3 * inSeconds(shortestGap()) * reading_.perSecond);
    return {"EVALSHA",
            tenant_->script,
            "2",
            key_,
            key_ + ":deadlines",
            tenant_->id,
            mode,
            std::to_string(reading_.perSecond),
            std::to_string(burst),
            std::to_string(spent),
            std::to_string(demand_),
            std::to_string(share_),
            std::to_string(reading_.dearest),
            std::to_string(inSeconds(tenant_->config.holdShare))};
}

Command Lease::renewal(TimePoint now) {
    const FleetLimiter::Reading before = std::exchange(reading_, limiter_->read(now));
    const double span = std::max(inSeconds(now - std::exchange(askedAt_, now)), 1e-3);
    // Over long enough to have seen a few calls.
    const double memory = std::clamp(3 / std::max(reading_.perSecond, 1e-9), 0.3, 60.0);
    demand_ += ((static_cast<double>(reading_.asked - before.asked) / span) - demand_) * -std::expm1(-span / memory);
    const char* mode = reading_.leased ? "renew" : "resume";
    return command(std::exchange(isNew_, false) ? "new" : mode, reading_.spent - before.spent);
}

Command Lease::farewell() const { return command("leave", 0); }

bool Lease::take(const Reply& reply, TimePoint now) {
    if (reply.numbers.size() != 4) {
        return false;
    }
    constexpr std::int64_t most = std::int64_t{1} << 53;
    granted_ = std::clamp(reply.numbers[0], -most, most);
    share_ = std::clamp(reply.numbers[1], std::int64_t{0}, static_cast<std::int64_t>(wholeShare));
    instances_ = std::clamp<std::int64_t>(reply.numbers[2], 1, 1'000'000);
    // Both count from the question: what was spent since comes out of the grant, and Redis's lease began no sooner.
    limiter_->take(
        {.upTo = reading_.spent + granted_,
         .until = reply.numbers[3] == 1 ? askedAt_ + lifetime : TimePoint::min(),
         .share = share_ > 0 ? static_cast<double>(share_) / wholeShare : tenant_->config.startShare.value() / 100,
         .instances = instances_},
        now);
    return true;
}

void Lease::fallBack(TimePoint now) {
    isNew_ = false;
    limiter_->fallBack(now);
}

}  // namespace switchyard::redis
