#include "support/members.h"

namespace switchyard::test {
namespace {

std::function<void(SampleService&)> limitedTo(Rate rate, LimitAlgorithm algorithm = LimitAlgorithm::SlidingWindow) {
    return [=](SampleService& shop) {
        shop.config.policies.resources["api"].limit = {
            .algorithm = algorithm, .rate = rate, .scope = LimitScope::Fleet};
    };
}

QString fleetLimitOn(SampleService& shop, const std::string& field) {
    return shop.get("/v1/resources/api").at("/limit/fleet/" + field);
}

int admittedOf(SampleService& shop, int calls) {
    const Guard guard = shop.service->guard("api");
    int admitted = 0;
    for (int index = 0; index < calls; ++index) {
        admitted += guard.tryEnter() ? 1 : 0;
    }
    return admitted;
}

}  // namespace

class RedisTest : public QObject {
    Q_OBJECT

private slots:
    void sharesAddUpToLessThanTheLimitAndHoldWhileRedisIsFrozen() {
        const Redis redis;
        Members fleet{redis.config(), 0};
        const auto shares = [&] {
            int sum = 0;
            for (const auto& shop : fleet.all) {
                sum += shop->service ? fleetLimitOn(*shop, "share_ppm").toInt() : 0;
            }
            return (sum + 500) / 1000;
        };
        for (int count = 0; count < 3; ++count) {
            fleet.add(limitedTo({1000}));
        }
        EVENTUALLY_COMPARE(fleetLimitOn(fleet[0], "instances"), "3");
        EVENTUALLY_COMPARE(shares(), 900);
        fleet[2].service.reset();
        EVENTUALLY_COMPARE(fleetLimitOn(fleet[0], "instances"), "2");
        EVENTUALLY_COMPARE(shares(), 900);

        redis.freeze(true);
        EVENTUALLY_CONTAINS(alarmsOf(fleet[0]), "limits_not_shared: Redis cannot be used");
        QCOMPARE(fleetLimitOn(fleet[0], "leased"), "false");
        VERIFY_CONTAINS(fleet[0].get("/metrics").text, R"(limit_leased{service="checkout",resource="api"} 0)");
        QVERIFY(admittedOf(fleet[0], 10) == 10 && shares() <= 900);
        std::ignore = fleet[0].service->guard("added");
        QCOMPARE(fleet[0].set("policy/added", R"("policy": {"limit": {"rate": "100/s", "scope": "fleet"}})"), 200);
        QCOMPARE(fleet[0].get("/v1/resources/added").at("/limit/fleet/share_ppm"), "450000");
        redis.freeze(false);
        EVENTUALLY_COMPARE(fleetLimitOn(fleet[0], "leased") + alarmsOf(fleet[0]), "true");
    }

    void aRestartedRedisGivesNoFreshBurst() {
        Redis redis;
        Members fleet{redis.config(), 0};
        // Ten a second, with a burst of 36,000.
        const auto hourly = limitedTo({36'000, 1h}, LimitAlgorithm::TokenBucket);
        const auto start = std::chrono::steady_clock::now();
        fleet.add(hourly);
        redis.kill();
        EVENTUALLY_COMPARE(fleetLimitOn(fleet[0], "leased"), "false");
        redis.start();
        fleet.add(hourly);
        EVENTUALLY_COMPARE(fleetLimitOn(fleet[0], "leased") + fleetLimitOn(fleet[1], "leased"), "truetrue");
        const int admitted = admittedOf(fleet[0], 2000) + admittedOf(fleet[1], 2000);
        QVERIFY2(admitted <= 10 + (10 * ((std::chrono::steady_clock::now() - start) / 1s)),
                 qPrintable(QString::number(admitted)));
    }

    void anInstanceThatStartsWithoutRedisHasItsStartShareAndSaysSo() {
        Members fleet{{.redis = RedisConfig{.url = "redis://127.0.0.1:" + std::to_string(Port{}.number()),
                                            .startShare = Percent{10}}},
                      0};
        fleet.add(limitedTo({1000, 24h}, LimitAlgorithm::TokenBucket));
        VERIFY_CONTAINS(alarmsOf(fleet[0]), "refused");
        QCOMPARE(admittedOf(fleet[0], 500), 100);
    }

    void anOverrideCanShareALimitOnlyWhereThereIsRedis() {
        const Redis redis;
        Members fleet{redis.config(), 1};
        const std::string shared = R"("policy": {"limit": {"rate": "100/s", "scope": "fleet"}})";
        admittedOf(fleet[0], 1);
        QCOMPARE(fleet[0].set("policy/api", shared), 200);
        EVENTUALLY_COMPARE(fleetLimitOn(fleet[0], "leased"), "true");
        QCOMPARE(fleet[0].send("DELETE", "/v1/overrides/policy/api").status, 200);
        EVENTUALLY_COMPARE(redis.control({"zcard", "switchyard:limit1:{checkout/api}:deadlines"}), "0");
        QCOMPARE(SampleService{}.set("policy/inventory", shared), 422);
    }

    void itLogsInOverTls() {
        const QTemporaryDir folder;
        QVERIFY(makeCertificate(folder.path()));
        const Redis redis{{"--port", "0", "--tls-port", "@", "--tls-cert-file", folder.filePath("cert.pem"),
                           "--tls-key-file", folder.filePath("key.pem"), "--tls-auth-clients", "no", "--requirepass",
                           "other", "--user", "shop", "on", ">secret", "~switchyard:*", "+@all", "-@dangerous"}};
        const std::string url = "rediss://127.0.0.1:" + std::to_string(redis.port()) + "/3";
        Members fleet{{.redis = RedisConfig{url,
                                            {.user = "shop",
                                             .passwordEnv = "TEST_REDIS",
                                             .caFile = folder.filePath("cert.pem").toStdString()}}},
                      0};
        qputenv("TEST_REDIS", "secret");
        fleet.add(limitedTo({1000}));
        EVENTUALLY_COMPARE(fleetLimitOn(fleet[0], "leased"), "true");
        qputenv("TEST_REDIS", "mistaken");
        VERIFY_CONTAINS(alarmsOf(fleet.add(limitedTo({1000}))), "WRONGPASS");
    }

    void mistakesInTheConfigAreNamed() {
        for (const auto& [text, error] : std::initializer_list<std::pair<std::string, const char*>>{
                 {"defaults: {limit: {rate: 1/s, scope: fleet}}", "needs cluster.redis"},
                 {"defaults: {limit: {rate: 1/s, scope: fleet, per: user}}", "needs scope: instance"},
                 {"cluster: {redis: {url: 'redis://:hunter2@cache'}}", "cannot hold a password"},
                 {"cluster: {redis: {url: 'cache:6379'}}", "expected a URL such as"},
                 {"cluster: {redis: {url: 'redis://cache', password: hunter2}}", "holds no secrets"},
                 {"cluster: {redis: {url: 'redis://cache', password_env: P}}", "in clear"},
                 {"cluster: {etcd: {endpoints: 'http://a:2379,http://b:2379'}}", "one member's URL"},
                 {"cluster: {etcd: {endpoints: ['http://a:2379'], ca_file: ca.pem}}", "are for TLS"},
                 {"cluster: {etcd: {endpoints: ['http://a:2379']}}\nagent: off", "needs the agent"}}) {
            const std::string message =
                thrownBy([&, &line = text] { std::ignore = parseConfig("service: s\n" + line); });
            VERIFY_CONTAINS(message, "config:2: ");
            VERIFY_CONTAINS(message, error);
            QVERIFY(!toQString(message).contains("hunter2"));
        }
    }
};

const bool redisAdded = addSuite<RedisTest>();

}  // namespace switchyard::test

#include "redis_test.moc"
