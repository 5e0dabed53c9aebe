#include <switchyard/cluster/lease_keeper.h>

#include <switchyard/cluster/lease_script.h>
#include <switchyard/cluster/login.h>

#include <format>

namespace switchyard::redis {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view passwordOwner = "cluster.redis";
/// For the name, the connection, TLS and the login.
constexpr Duration timeToOpen = 1s;

}  // namespace

LeaseKeeper::LeaseKeeper(Tenant tenant, std::shared_ptr<detail::Runtime> runtime)
    : tenant_{std::move(tenant)},
      runtime_{std::move(runtime)},
      server_{serverOf(tenant_.config)},
      tls_{server_.tls ? tlsOf(tenant_.config.login) : nullptr} {
    std::ignore = passwordOf(tenant_.config.login, passwordOwner);
    loop_.post([this] {
        tick();
        if (leases_.empty()) {
            started_.raise();
        }
    });
    started_.waitUntil(std::chrono::steady_clock::now() + timeToOpen + tenant_.config.timeout);
}

LeaseKeeper::~LeaseKeeper() {
    loop_.post([this] {
        isStopping_ = true;
        followLimits();
        act();
    });
    left_.waitUntil(std::chrono::steady_clock::now() + tenant_.config.timeout);
    loop_.stop();
}

// The call path only counts, so it is here that a lease is seen to run low.
void LeaseKeeper::tick() {
    followLimits();
    ticker_.start(leases_.empty() ? 100ms : 15ms, [this] { tick(); });
    act();
}

void LeaseKeeper::followLimits() {
    const auto limits = isStopping_ ? detail::FleetLimits::All{} : runtime_->fleetLimits.since(limitsVersion_);
    if (!limits) {
        return;
    }
    const TimePoint now = runtime_->clock->now();
    for (auto& [resource, lease] : std::exchange(leases_, {})) {
        if (const auto same = limits->find(resource); same != limits->end() && same->second == lease->limiter()) {
            leases_[resource] = std::move(lease);
        } else {
            leaving_.emplace_back(std::move(lease))->fallBack(now);
        }
    }
    for (const auto& [resource, limiter] : *limits) {
        if (!leases_.contains(resource)) {
            leases_[resource] = std::make_shared<Lease>(tenant_, resource, limiter, now);
        }
    }
}

void LeaseKeeper::act() {
    if (isAsking_) {
        return;
    }
    if (leases_.empty() && (leaving_.empty() || !connection_)) {
        leaving_.clear();
        connection_.reset();
        alarmAt_.reset();
        if (isStopping_) {
            left_.raise();
        } else {
            runtime_->events.clear(AlarmKind::LimitsNotShared, "no limit is the fleet's any more");
        }
    } else if (connection_) {
        renew();
    } else if (std::chrono::steady_clock::now() >= connectAt_) {
        connect();
    }
}

void LeaseKeeper::connect() try {
    const LoginConfig& login = tenant_.config.login;
    std::vector<Command> opening;
    if (const std::string password = passwordOf(login, passwordOwner); !password.empty()) {
        opening.push_back(login.user.empty() ? Command{"AUTH", password} : Command{"AUTH", login.user, password});
    }
    if (server_.target.size() > 1) {
        opening.push_back({"SELECT", server_.target.substr(1)});
    }
    opening.push_back({"SCRIPT", "LOAD", std::string{leaseScript}});
    connection_ = std::make_shared<Connection>(loop_, server_, tls_);
    isAsking_ = true;
    connection_->ask(opening, timeToOpen, [this](const std::expected<std::vector<Reply>, std::string>& replies) {
        if (!replies) {
            fail(replies.error());
            return;
        }
        tenant_.script = replies->back().text;
        isAsking_ = false;
        act();
    });
} catch (const std::exception& error) {
    fail(error.what());
}

void LeaseKeeper::renew() {
    const TimePoint now = runtime_->clock->now();
    std::vector<Command> commands;
    for (const auto& lease : std::exchange(leaving_, {})) {
        commands.push_back(lease->farewell());
    }
    std::vector<std::shared_ptr<Lease>> due;
    for (const auto& [resource, lease] : leases_) {
        if (lease->isDue(now)) {
            commands.push_back(due.emplace_back(lease)->renewal(now));
        }
    }
    if (commands.empty()) {
        return;
    }
    isAsking_ = true;
    connection_->ask(commands, tenant_.config.timeout,
                     [this, due](const std::expected<std::vector<Reply>, std::string>& replies) {
                         if (!replies) {
                             fail(replies.error());
                             return;
                         }
                         for (std::size_t index = replies->size() - due.size(); const auto& lease : due) {
                             if (!lease->take((*replies)[index++], runtime_->clock->now())) {
                                 fail("its answer is not the script's");
                                 return;
                             }
                         }
                         isAsking_ = false;
                         if (std::exchange(alarmAt_, std::nullopt)) {
                             runtime_->events.clear(AlarmKind::LimitsNotShared, "Redis answers again");
                         }
                         started_.raise();
                         if (isStopping_) {
                             act();
                         }
                     });
}

void LeaseKeeper::fail(const std::string& problem) {
    const TimePoint now = std::chrono::steady_clock::now();
    connection_.reset();
    isAsking_ = false;
    for (const auto& [resource, lease] : leases_) {
        lease->fallBack(runtime_->clock->now());
    }
    connectAt_ = now + std::chrono::milliseconds{alarmAt_ ? 200 + runtime_->random.upTo(200) : 0};
    if (now >= alarmAt_.emplace(alarmAt_.value_or(now + 1s))) {
        alarmAt_ = never;
        runtime_->events.raise(AlarmKind::LimitsNotShared,
                               std::format("Redis cannot be used ({}: {}), so each limit of the fleet is held to this "
                                           "instance's share of it",
                                           server_.authority, problem));
    }
    started_.raise();
    if (isStopping_) {
        act();
    }
}

}  // namespace switchyard::redis
