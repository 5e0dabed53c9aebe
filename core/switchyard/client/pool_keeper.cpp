#include <switchyard/client/pool_keeper.h>

#include <switchyard/net/url.h>

#include <format>

namespace switchyard {
namespace {

/// For its host and port, whatever its scheme.
net::Url placeOf(const std::string& endpoint) {
    return net::parseUrl(endpoint.starts_with("https://") ? endpoint : "http" + endpoint.substr(endpoint.find("://")))
        .value_or(net::Url{});
}

void checkConnection(net::EventLoop& loop, const std::string& host, std::uint16_t port, TimePoint deadline,
                     const net::Done& done) {
    const auto stream = std::make_shared<net::Stream>(loop, nullptr);
    const auto patience = std::make_shared<net::Timer>(loop);
    const auto finish = [stream, done, over = std::make_shared<bool>()](std::error_code error) {
        if (!std::exchange(*over, true)) {
            stream->close();
            done(error);
        }
    };
    patience->start(deadline, [finish] { finish(std::make_error_code(std::errc::timed_out)); });
    stream->connect(host, {}, port, [patience, finish](std::error_code error) { finish(error); });
}

}  // namespace

bool PoolKeeper::isNeededBy(const ByName<RoutePolicy>& routes) {
    return std::ranges::any_of(routes, [](const auto& route) {
        return std::ranges::any_of(route.second.pools,
                                   [](const auto& pool) { return pool.second.health || pool.second.resolveEvery; });
    });
}

PoolKeeper::PoolKeeper(Router& router, EventLog& events, const ClientConfig& config, LookUp lookUp)
    : router_{&router}, events_{&events}, lookUp_{std::move(lookUp)}, client_{loop_, net::makeClientTls(config)} {
    loop_.post([this] { tick(); });
}

std::shared_ptr<PoolKeeper::Chore> PoolKeeper::begin(std::shared_ptr<void> owner, const std::string& url,
                                                     TimePoint now) {
    std::shared_ptr<Chore>& chore = chores_[{std::move(owner), url}];
    chore = chore ? chore : std::make_shared<Chore>();
    chore->wanted = true;
    if (now < chore->due) {
        return nullptr;
    }
    chore->due = never;
    return chore;
}

void PoolKeeper::tick() {
    timer_.start(std::chrono::milliseconds{50}, [this] { tick(); });
    const TimePoint now = std::chrono::steady_clock::now();
    std::erase_if(chores_, [](const auto& entry) { return !std::exchange(entry.second->wanted, false); });
    for (const PoolPtr& pool : router_->pools()) {
        const auto policy = pool->policy();
        if (const std::optional<Duration> every = policy->resolveEvery) {
            for (const std::string& url : policy->endpoints) {
                if (const auto chore = begin(pool, url, now)) {
                    resolve(pool, url, *every, chore);
                }
            }
        }
        if (const std::optional<HealthPolicy>& given = policy->health) {
            const HealthPolicy& health = *given;
            for (const MachinePtr& machine : pool->machines()) {
                if (const auto chore = begin(machine, {}, now)) {
                    check(*machine, health,
                          [pool, machine, chore, next = now + health.every](const std::string& cause) {
                              pool->noteCheck(*machine, cause);
                              chore->due = next;
                          });
                }
            }
        }
    }
}

void PoolKeeper::check(const detail::Machine& machine, const HealthPolicy& health,
                       const std::function<void(std::string)>& onCause) {
    const TimePoint deadline = std::chrono::steady_clock::now() + health.timeout;
    const net::Url place = placeOf(machine.url);
    if (health.path.empty()) {
        checkConnection(loop_, machine.address.empty() ? place.host : machine.address, place.port, deadline,
                        [onCause](std::error_code error) { onCause(error ? error.message() : ""); });
        return;
    }
    const auto status = std::make_shared<int>();
    client_.stream({.url = std::format("{}://{}{}", place.tls ? "https" : "http", place.authority, health.path),
                    .headers = {{"User-Agent", "switchyard-health-check"}},
                    .deadline = deadline,
                    .address = machine.address,
                    .idempotent = true},
                   {.onHead = [status](const net::Head& head) { *status = head.status; },
                    .onPiece = [](std::string_view /*unread*/, const net::Done& resume) { resume({}); },
                    .onDone =
                        [status, onCause](std::error_code error) {
                            const std::string ofStatus = *status < 400 ? "" : std::format("it answers {}", *status);
                            onCause(*status == 0 ? error.message() : ofStatus);
                        }});
}

void PoolKeeper::resolve(const PoolPtr& pool, const std::string& url, Duration every,
                         const std::shared_ptr<Chore>& chore) {
    const std::string host = placeOf(url).host;
    if (parseIpAddress(host)) {
        return;
    }
    lookUp_(loop_, host, [this, pool, url, every, chore, host](const net::Addresses& found) {
        const bool wasFailing = std::exchange(chore->failing, !found);
        chore->due =
            std::chrono::steady_clock::now() + (found ? every : std::min<Duration>(every, std::chrono::seconds{5}));
        if (found) {
            // A machine with an address of each kind is one machine.
            std::vector<std::string> older = *found;
            std::erase_if(older, [](const std::string& address) { return address.contains(':'); });
            pool->setAddresses(url, older.empty() ? *found : older);
        } else if (!wasFailing) {
            events_->append({.subject = pool->route(),
                             .pool = pool->name(),
                             .message = std::format("{} does not resolve ({}); its last addresses stay in use", host,
                                                    found.error().message())});
        }
    });
}

}  // namespace switchyard
