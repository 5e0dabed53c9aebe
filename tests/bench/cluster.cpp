// What instances cost etcd and Redis, and what a shared limit costs a call. The servers' CPU is read from /proc.

#include "support/harness.h"
#include "support/members.h"

#include <switchyard/base/platform.h>
#include <switchyard/cluster/lease_script.h>
#include <switchyard/protocol/peers.h>

#include <QCoreApplication>
#include <QRegularExpression>

#include <format>
#include <print>

namespace switchyard::bench {
namespace {

using namespace test;

constexpr int instances = 200;
constexpr int largeFleet = 10'000;

void report(std::string_view name, double figure) { std::println("{:<78}{:>10.2f}", name, figure); }

double cpuMillisOf(qint64 process) {
    const QStringList fields = toQString(readFile(std::format("/proc/{}/stat", process))).section(") ", 1).split(' ');
    return 10 * (fields.at(11).toDouble() + fields.at(12).toDouble());
}

/// Sums over the members.
struct EtcdUse {
    double cpuMillis = 0;
    double residentKiB = 0;

    explicit EtcdUse(const Etcd& etcd) {
        for (std::size_t member = 0; member < etcd.urls().size(); ++member) {
            cpuMillis += cpuMillisOf(etcd.processOf(member));
            const QString pages = toQString(readFile(std::format("/proc/{}/statm", etcd.processOf(member))));
            residentKiB += 4 * pages.section(' ', 1, 1).toDouble();
        }
    }
};

/// Beyond what the members use with no client.
template <class Action>
double cpuMillisFor(const Etcd& etcd, double idleShare, const Action& action) {
    const EtcdUse before{etcd};
    const TimePoint start = std::chrono::steady_clock::now();
    action();
    return EtcdUse{etcd}.cpuMillis - before.cpuMillis - (idleShare * millisSince(start));
}

void registerMany(const Etcd& etcd, const std::string& prefix) {
    constexpr int batch = 100;
    const auto base64 = [](const std::string& text) {
        return QByteArray::fromStdString(text).toBase64().toStdString();
    };
    Rest rest;
    for (int first = 0; first < largeFleet; first += batch) {
        json::array puts;
        for (int number = first; number < first + batch; ++number) {
            const Peer peer{"catalog", std::format("catalog-7d9c6b5f4-{:05}", number), std::format("{:016x}", number),
                            std::format("https://10.42.{}.{}:7700", number / 250, number % 250)};
            const json::object entry{{"key", base64(prefix + "/agents/catalog/" + peer.boot)},
                                     {"value", base64(toText(toJson(peer)))}};
            puts.emplace_back(json::object{{"request_put", entry}});
        }
        rest.send("POST", etcd.urls().front() + "/v3/kv/txn", {}, toText(json::object{{"success", puts}}));
    }
}

bool measureEtcd() {
    Etcd etcd;
    const double idle = cpuMillisFor(etcd, 0, [] { std::this_thread::sleep_for(20s); }) / 20'000;
    const EtcdUse empty{etcd};
    Members shops{{.etcd = EtcdConfig{.endpoints = etcd.urls()}}, 0};
    const double starts = cpuMillisFor(etcd, idle, [&] {
        report("Start of an instance with etcd, ms", medianMillis(instances, [&] { shops.add(); }));
    });
    report("etcd CPU for a start, ms", starts / instances);
    const double steady = cpuMillisFor(etcd, idle, [] { std::this_thread::sleep_for(60s); }) / 60'000;
    report(std::format("etcd CPU for each of {} quiet instances, ms a second", instances), steady * 1000 / instances);
    report("etcd memory for each, KiB", (EtcdUse{etcd}.residentKiB - empty.residentKiB) / instances);

    constexpr int changes = 40;
    bool sound = true;
    const double changing = cpuMillisFor(etcd, idle + steady, [&] {
        char wanted = '0';
        report(std::format("From a request to a change in force on all {}, ms", instances), medianMillis(changes, [&] {
                   wanted = wanted == '0' ? '1' : '0';
                   sound = sound && shops[0].send(wanted == '1' ? "PUT" : "DELETE", "/v1/overrides/degrade/inventory",
                                                  R"({"reason": "r"})")
                                            .status == 200;
                   while (sound && shops.degraded("inventory") != std::string(instances, wanted)) {
                       std::this_thread::sleep_for(2ms);
                   }
               }));
    });
    report("etcd CPU for a change, for each instance that it reaches, ms", changing / changes / instances);

    shops.all.resize(1);
    registerMany(etcd, "/switchyard");
    constexpr int reads = 10;
    std::size_t bytes = 0;
    const double listing = cpuMillisFor(etcd, idle, [&] {
        for (int read = 0; read < reads; ++read) {
            std::this_thread::sleep_for(1100ms);
            bytes = shops[0].get("/v1/peers").text.size();
        }
    });
    report(std::format("etcd CPU for a list of {} agents, ms", largeFleet), listing / reads);
    report("That list, KiB", static_cast<double>(bytes) / 1024);
    return sound;
}

double nanosPerCall(const Guard& guard) {
    constexpr int calls = 1'000'000;
    int admitted = 0;
    const double nanos = medianMillis(9, [&] {
        for (int call = 0; call < calls; ++call) {
            admitted += guard.tryEnter() ? 1 : 0;
        }
    });
    if (admitted != 9 * calls) {
        throw std::runtime_error{"calls were refused, so this is not the cost of an admitted one"};
    }
    return nanos;
}

void measureRedis() {
    Redis redis;
    const auto join = [](const char* resources) {
        return [resources](SampleService& shop) {
            shop.config.policies =
                parseConfig(std::format("service: s\ncluster: {{redis: {{url: 'redis://127.0.0.1'}}}}\nresources: {}",
                                        resources))
                    .policies;
        };
    };
    {
        Members one{redis.config(), 0};
        const SampleService& shop =
            one.add(join("{own: {limit: {algorithm: token_bucket, rate: 1000000000/s}}, shared: {limit: {scope: fleet, "
                         "rate: 1000000000/s}}}"));
        std::ignore = shop.service->guard("shared").tryEnter();
        std::this_thread::sleep_for(3s);
        report("A permit of a token bucket, ns", nanosPerCall(shop.service->guard("own")));
        report("A permit of a shared limit, ns", nanosPerCall(shop.service->guard("shared")));
    }
    const auto figure = [&](const QString& section, const QString& before) {
        return redis.control({"info", section})
            .section(before, 1, 1)
            .section(QRegularExpression{"[^0-9.]"}, 0, 0)
            .toDouble();
    };
    const auto cpuMicros = [&] { return 1e6 * (figure("cpu", "used_cpu_sys:") + figure("cpu", "used_cpu_user:")); };
    Members shops{redis.config(), 0};
    for (int index = 0; index < instances; ++index) {
        shops.add(join("{shared: {limit: {scope: fleet, rate: 5000/s}}}"));
    }
    const auto overload = [&](Duration span) {
        for (const TimePoint end = std::chrono::steady_clock::now() + span; std::chrono::steady_clock::now() < end;) {
            for (const auto& shop : shops.all) {
                shop->call("shared", 1);
            }
            std::this_thread::sleep_for(10ms);
        }
    };
    overload(3s);
    redis.control({"config", "resetstat"});
    const double before = cpuMicros();
    overload(10s);
    const double renewals = figure("commandstats", "cmdstat_evalsha:calls=");
    report(std::format("Renewals a second by each of {} instances, over their limit", instances),
           renewals / 10 / instances);
    report("Redis CPU for a renewal, µs", (cpuMicros() - before) / renewals);
    shops.all.clear();

    const QString script = redis.control({"script", "load", toQString(std::string{redis::leaseScript})});
    constexpr int asked = 100'000;
    const double memory = figure("memory", "used_memory:");
    const double start = cpuMicros();
    std::ignore = runProgram("redis-benchmark", {"-h",
                                                 "127.0.0.1",
                                                 "-p",
                                                 QString::number(redis.port()),
                                                 "-q",
                                                 "-n",
                                                 QString::number(asked),
                                                 "-r",
                                                 QString::number(largeFleet),
                                                 "evalsha",
                                                 script,
                                                 "2",
                                                 "book",
                                                 "deadlines",
                                                 "__rand_int__",
                                                 "renew",
                                                 "1000000",
                                                 "300000",
                                                 "10",
                                                 "100",
                                                 "0",
                                                 "1",
                                                 "10"});
    report(std::format("The same with {} instances, played by redis-benchmark, µs",
                       redis.control({"zcard", "deadlines"}).toStdString()),
           (cpuMicros() - start) / asked);
    report("Redis memory for each of them, bytes", (figure("memory", "used_memory:") - memory) / largeFleet);
}

}  // namespace
}  // namespace switchyard::bench

int main(int argc, char** argv) {
    const QCoreApplication application{argc, argv};
    switchyard::allowAllFiles();
    return switchyard::bench::runInScratchFolder([](const std::filesystem::path& /*folder*/) {
        switchyard::bench::measureRedis();
        return switchyard::bench::measureEtcd();
    });
}
