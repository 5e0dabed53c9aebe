#include <switchyard/config/document.h>
#include <switchyard/config/load_config.h>
#include <switchyard/config/policy_reader.h>
#include <switchyard/config/policy_writer.h>

#include <format>

#include "support/rest.h"
#include "support/suite.h"

namespace switchyard::test {
namespace {

constexpr const char* samplePath = SOURCE_DIR "/resources/samples/switchyard.yaml";

constexpr const char* patternsPath = SOURCE_DIR "/resources/samples/patterns.yaml";

ResourcePolicy policyFrom(const std::string& keys) {
    return parseConfig("service: s\nresources:\n  r: {" + keys + "}").policies.policyOf("r");
}

}  // namespace

class ConfigTest : public QObject {
    Q_OBJECT

private slots:
    void theConfigInTheKubernetesManifestsIsSound() {
        QString config;
        for (const QString& manifest :
             toQString(readFile(SOURCE_DIR "/resources/samples/kubernetes.yaml")).split("\n---\n")) {
            readDocument(manifest.toStdString(), "manifest", [&](const Node& root) {
                if (const Node* data = root.find("data")) {
                    config = toQString(data->children.at(0).text);
                }
            });
        }
        const Config parsed = parseConfig(config.toStdString());
        QCOMPARE(parsed.cluster.etcd.value().advertiseEnv, "POD_IP");
        QVERIFY(parsed.policies.policyOf("payments").hasFleetLimit());
    }

    void readsTheSample() {
        const Config config = loadConfig(samplePath);
        QCOMPARE(config.agent, AgentConfig{.stateDir = SOURCE_DIR "/resources/samples/state"});
        QCOMPARE(config.policies.policyOf("payments"),
                 (ResourcePolicy{.calls = "payments",
                                 .tier = Tier::Critical,
                                 .degradable = false,
                                 .timeout = 800ms,
                                 .limit = LimitPolicy{LimitAlgorithm::TokenBucket, {200}, 50},
                                 .bulkhead = BulkheadPolicy{32},
                                 .breaker = BreakerPolicy{}}));
        QCOMPARE(describe(config.policies.routes.at("payments").groups.at(2).weights), "grey 5%, production 95%");
    }

    void filesAsPeopleSaveThemReadTheSame() {
        const QByteArray clean = QByteArray::fromStdString(readFile(samplePath));
        for (const QByteArray& variant : {QByteArray{clean}.replace("\n", "\r\n"), "\xEF\xBB\xBF" + clean,
                                          clean.trimmed(), QByteArray{clean}.replace("\n", "\r"),
                                          "---\n" + clean + "...\n", QByteArray{clean}.replace("\n", "  \n\n")}) {
            QCOMPARE(parseConfig(variant.toStdString(), samplePath), loadConfig(samplePath));
        }
    }

    void valuesMayBeSpelledInSeveralWays() {
        QCOMPARE(
            policyFrom("timeout: 1.5 s, limit: {rate: 200 / sec}, breaker: {failure_rate: 12.5 %}, degradable: No"),
            policyFrom("timeout: 1500ms, limit: {rate: 200/s}, breaker: {failure_rate: 12.5%}, degradable: false"));
        QCOMPARE(policyFrom("limit: {rate: 50/10s}").limit, (LimitPolicy{.rate = {50, 10s}}));
    }

    void eachPatternsKeysReachItsPolicy() {
        QCOMPARE(
            policyFrom("limit: {rate: 600/min, slices: 60, smooth: yes, per: user, max_keys: 9, block_for: 1m}").limit,
            (LimitPolicy{
                .rate = {600, 1min}, .slices = 60, .smooth = true, .per = "user", .maxKeys = 9, .blockFor = 1min}));
        QCOMPARE(policyFrom("bulkhead: {threads: 8, queue: 9}").bulkhead,
                 (BulkheadPolicy{.concurrency = 8, .kind = BulkheadKind::Threads, .queue = 9}));
        QCOMPARE(policyFrom("bulkhead: {concurrency: auto}").bulkhead, BulkheadPolicy{.kind = BulkheadKind::Auto});
        QCOMPARE(policyFrom("breaker: {window: 50 calls, timeout_count: 3, slow_call: 1s, hard_faults: [dns, 503], "
                            "recover: manual}")
                     .breaker,
                 (BreakerPolicy{.windowCalls = 50,
                                .timeoutCount = 3,
                                .slowCall = 1s,
                                .hardFaults = {{Cause::Dns}, {503}},
                                .recover = Recovery::Manual}));
        QCOMPARE(policyFrom("outbox: {max_bytes: 1.5 MiB}").outbox, OutboxPolicy{.maxBytes = 3 << 19});
    }

    void offUndoesAnyInheritedKeyThatDoesNotSuit() {
        const Policies policies = parseConfig(R"(
service: s
defaults:
  limit: {algorithm: leaky_bucket, rate: 5/s, queue: 9}
  bulkhead: {threads: 4, queue: 16}
resources:
  pool: {retry: {backoff: 5s}}
  r:
    limit: {algorithm: token_bucket, queue: off}
    bulkhead: {shared: pool, threads: off, queue: off}
)")
                                      .policies;
        QCOMPARE(policies.policyOf("r"), (ResourcePolicy{.limit = LimitPolicy{LimitAlgorithm::TokenBucket, {5}},
                                                         .bulkhead = BulkheadPolicy{.shared = "pool"}}));
        QCOMPARE(policies.policyOf("pool").retry, (RetryPolicy{.backoff = 5s, .maxBackoff = 5s}));
    }

    void defaultsAnchorsAndMergesApply() {
        const Policies policies = parseConfig(R"(
service: s
defaults: {timeout: 1s, breaker: {probes: 5}}
resources:
  bare:
  订单/库存: &shared {breaker: {open_for: 2s, failure_rate: off}}
  merged: {<<: *shared, timeout: off}
  open: {breaker: off}
)")
                                      .policies;
        QCOMPARE(policies.policyOf("bare"), policies.policyOf("not listed"));
        const BreakerPolicy expected{.failureRate = std::nullopt, .openFor = 2s, .probes = 5};
        QCOMPARE(policies.policyOf("订单/库存"), (ResourcePolicy{.timeout = 1s, .breaker = expected}));
        QCOMPARE(policies.policyOf("merged"), ResourcePolicy{.breaker = expected});
        QCOMPARE(policies.policyOf("open"), ResourcePolicy{.timeout = 1s});
    }

    void policiesSurviveTheTripThroughJson() {
        Policies policies = loadConfig(samplePath).policies;
        policies.resources["odd"] = policyFrom(
            "timeout: 1500us, limit: {algorithm: token_bucket, rate: 7/90s, max_wait: 2m}, ring: {slots: 9, log: on},"
            "breaker: {failure_rate: off, consecutive_failures: off}");
        const Policies patterns = loadConfig(patternsPath).policies;
        policies.resources.insert(patterns.resources.begin(), patterns.resources.end());
        for (const auto& [name, policy] : policies.resources) {
            const Node tree = toNode(parseJson(toText(toJson(policy))));
            QCOMPARE(readResourcePolicy(Field{tree}), policy);
        }
        RoutePolicy route = policies.routes.at("payments");
        route.groups.back().weights = {{"grey", Percent{0.1}}, {"production", Percent{99.9}}};
        const Node tree = toNode(parseJson(toText(toJson(route))));
        QCOMPARE(readRoutePolicy(Field{tree}), route);
    }

    void errorsNameTheLineAndTheFix_data() {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* from, const char* to, const char* message) {
            QTest::newRow(to) << from << to << message;
        };
        row("timeout: 300ms", "timout: 300ms",
            "f.yaml:11: resources.inventory.timout: unknown key; did you mean \"timeout\"?");
        row("timeout: 300ms", "timeout: 5", "f.yaml:11: resources.inventory.timeout: 5 needs a unit: write 5ms or 5s");
        row("timeout: 300ms", "timeout: -1s", "f.yaml:11: resources.inventory.timeout: must be from 1us to 24h");
        row("timeout: 300ms", "calls: again", "f.yaml:11: \"calls\" is already set on line 9");
        row("breaker: {}", "breaker:", "f.yaml:12: resources.inventory.breaker: write breaker: {...}");
        row("failure_rate: 50%", "failure_rate: 0.5",
            ":21: resources.payments.breaker.failure_rate: 0.5 could mean 0.5% or 50%");
        row("burst: 50", "per: minute", "limit.per: names the client key");
        row("burst: 50", "smooth: on", "limit.smooth: needs algorithm: sliding_window");
        row("window: 10s", "window: 100", "100 needs a unit: write 100s or 100 calls");
        row("window: 10s", "slow_call_rate: 20%", "needs slow_call");
        row("window: 10s", "hard_faults: [refused, 5xx]", "expected refused, dns or a status");
        row("concurrency: 32", "concurrency: 32, threads: 4", "threads: cannot stand beside concurrency");
        row("concurrency: 32", "queue: 5", "needs threads, or max_wait");
        row("concurrency: 32", "shared: inventory", "has no bulkhead of its own");
        row("tier: optional", "step_aside: {for: payment}",
            ":23: resources.product/reviews.step_aside.for: the config lists no resource");
        row("rate: 200/s", "rate: 200", ":19: resources.payments.limit.rate: expected a rate such as 200/s");
        row("rate: 200/s", "rate: 1.500/s", "must be whole");
        row("burst: 50", "burst: 1.000", "with no separators");
        row("algorithm: token_bucket, ", "", ":19: resources.payments.limit.burst: needs algorithm: token_bucket");
        row("tier: optional", "tier: optinal",
            ":23: resources.product/reviews.tier: \"optinal\" is not known; did you mean");
        row("grey: 5,", "grey: 6,", ":36: routes.payments.groups.2.weights: must add up to 100, not 101");
        row("grey: 5,", "gray: 5,",
            ":36: routes.payments.groups.2.weights.gray: there is no pool \"gray\"; did you mean \"grey\"?");
        row("match: {x-tier: vip}, ", "match: {}, ", ":36: routes.payments.groups.2: no request can reach this group");
        row("127.0.0.1:7700", "0.0.0.0:7700", ":4: agent.listen: off loopback");
        row("127.0.0.1:7700", "127.0.0.1:77000", ":4: agent.listen: expected an address and a port");
        row("The page shows", "\"The page shows", "f.yaml:");
        row("{grey: 5, production: 95}}", "\"{grey: 5",
            ":35: a quote opened on this line or soon after is never closed");
        row("production: 95}}", "production: 95", ":36: not valid YAML");
        row("routes:", "---\nroutes:", ":27: a second document");
        row("breaker: {}", "breaker: &a {probes: *a}", ":12: an alias cannot stand inside its own anchor");
        row("    timeout: 300ms", "\ttimeout: 300ms", ":11: this line is indented with a tab");
        row("instance: ", "instance:\u00a0", ":2: this line has a no-break space");
        row("  inventory:", "  inventory\u00a0:", "a name cannot begin or end with a space");
        row("service: checkout", "#", ":2: \"service\" is required");
    }

    void errorsNameTheLineAndTheFix() {
        QFETCH(const QString, from);
        QFETCH(const QString, to);
        QFETCH(const QString, message);
        const std::string text = toQString(readFile(samplePath)).replace(from, to).toStdString();
        VERIFY_CONTAINS(thrownBy([&] { std::ignore = parseConfig(text, "f.yaml"); }), message);
    }

    void whatIsNotAConfigIsRefused() {
        const auto errorOf = [](const std::string& text) { return thrownBy([&] { std::ignore = parseConfig(text); }); };
        VERIFY_CONTAINS(errorOf("# nothing\n"), "the config is empty");
        VERIFY_CONTAINS(errorOf("service: s\n# caf\xe9\n"), "config:2: this is not UTF-8");
        VERIFY_CONTAINS(errorOf("service: " + std::string(100, '[') + std::string(100, ']')), "levels deep");
        std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n";
        for (int level = 1; level < 12; ++level) {
            bomb += std::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}]\n", level, level - 1);
        }
        VERIFY_CONTAINS(errorOf(bomb), "expand to more than");
        VERIFY_CONTAINS(thrownBy([] { std::ignore = loadConfig("missing.yaml"); }),
                        "missing.yaml: cannot be read: No such file");
    }
};

const bool configAdded = addSuite<ConfigTest>();

}  // namespace switchyard::test

#include "config_test.moc"
