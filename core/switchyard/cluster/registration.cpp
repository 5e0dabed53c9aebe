#include <switchyard/cluster/registration.h>

#include <switchyard/base/platform.h>
#include <switchyard/net/url.h>
#include <switchyard/protocol/json_reading.h>

#include <random>

namespace switchyard::etcd {

std::string advertisedUrl(const EtcdConfig& config, const std::string& ownUrl) {
    const net::Url own = net::parseUrl(ownUrl).value_or(net::Url{});
    std::string given = config.advertiseEnv.empty() ? config.advertise
                                                    : readSecret("cluster.etcd.advertise_env", config.advertiseEnv, {});
    if (given.empty()) {
        given = own.host == "0.0.0.0" || own.host == "::" ? hostName() : own.host;
    }
    const std::string url = !given.contains("://") ? net::urlOf(own.tls, given, own.port) : given;
    if (const auto parsed = net::parseUrl(url); !parsed || parsed->hasUserInfo) {
        throw ConfigError{"cluster.etcd.advertise: expected a host, or a URL such as https://10.0.0.7:7700"};
    }
    return url;
}

Registration::Registration(Surroundings surroundings, Peer self)
    : at_{std::move(surroundings)}, self_{std::move(self)} {
    at_.client->worker().post([this] { renew(); });
}

void Registration::withdraw() {
    if (!lease_.empty() && at_.client->isReachable()) {
        at_.client->callLast("lease/revoke", {{"ID", std::exchange(lease_, {})}});
    }
}

// While etcd is away, the follower alone looks for it.
void Registration::renew() {
    Client& client = *at_.client;
    const bool isListed = client.isReachable() && keepLease() && (!lease_.empty() || enter());
    if (isListed && !nextRead_) {
        json::object range = onPrefix(at_.keys.agents());
        range["count_only"] = true;
        planRead(numberAt(client.call("kv/range", range).value_or(json::value{}), "count"));
    }
    constexpr std::chrono::seconds soon{1};
    const TimePoint now = std::chrono::steady_clock::now();
    if (isListed && nextRead_.value_or(never) <= now + soon) {
        readPeers();
    }
    const Duration usual = client.config().checkEvery;
    client.worker().runAt(now + (client.isReachable() ? usual : std::min<Duration>(usual, soon)), [this] { renew(); });
}

bool Registration::keepLease() {
    if (lease_.empty()) {
        return true;
    }
    const auto answer = at_.client->call("lease/keepalive", {{"ID", lease_}});
    if (answer && numberAt(*answer, "TTL") <= 0) {
        lease_.clear();
    }
    return answer.has_value();
}

bool Registration::enter() {
    const auto ttl = std::chrono::ceil<std::chrono::seconds>((3 * at_.client->config().checkEvery));
    std::string lease;
    const auto answer = at_.client->call("lease/grant", {{"TTL", std::max<std::int64_t>(ttl.count(), 3)}})
                            .and_then([&](const json::value& granted) {
                                lease = wire::textAt(granted, "ID");
                                json::object value = switchyard::toJson(self_);
                                value["format"] = formatVersion;
                                json::object entry = withValue(at_.keys.agent(self_.boot), toText(value));
                                entry["lease"] = lease;
                                return at_.client->call("kv/put", entry);
                            });
    if (answer) {
        lease_ = lease;
    } else if (answer.error().refused && std::exchange(problem_, answer.error().cause).empty()) {
        at_.events->append(
            {.subject = "etcd", .message = "consoles will not find this agent, which cannot register: " + problem_});
    }
    return answer.has_value();
}

// The list is kept for an outage. Each of n agents reads it about every n seconds, so the load grows only with n.
void Registration::planRead(std::int64_t agents) {
    std::random_device chance;
    nextRead_ =
        std::chrono::steady_clock::now() + std::chrono::milliseconds{std::uniform_int_distribution<std::int64_t>{
                                               0, 2000 * std::max<std::int64_t>(agents - 10, 0)}(chance)};
}

void Registration::readPeers() {
    const auto answer = at_.client->call("kv/range", onPrefix(at_.keys.agents()));
    peers_.stale = !answer;
    if (!answer) {
        return;
    }
    peers_.agents.clear();
    for (const Entry& entry : entriesIn(*answer)) {
        try {
            peers_.agents.push_back(peerFrom(parseJson(entry.value)));
        } catch (const InvalidValue&) {  // NOLINT(bugprone-empty-catch): it is not an agent's
        }
    }
    if (std::ranges::count(peers_.agents, self_.boot, &Peer::boot) == 0) {
        lease_.clear();
    }
    peersReadAt_ = std::chrono::steady_clock::now();
    planRead(std::ssize(peers_.agents));
}

void Registration::findPeers(std::function<void(const Peers&)> answer) {
    at_.client->worker().post([this, answer = std::move(answer)] {
        const auto keptFor = std::chrono::milliseconds{peers_.agents.size() / 10};
        if (!at_.client->isReachable()) {
            peers_.stale = true;
        } else if (peersReadAt_ + keptFor < std::chrono::steady_clock::now()) {
            readPeers();
        }
        answer(peers_);
    });
}

}  // namespace switchyard::etcd
