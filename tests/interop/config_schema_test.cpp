#include <switchyard/config/load_config.h>

#include <format>

#include "interop/schema.h"
#include "support/suite.h"

namespace switchyard::test {

class ConfigSchemaTest : public QObject {
    Q_OBJECT

private slots:
    void itHasTheSameKeysAsTheReaderAtEveryLevel() {
        ByName<std::string> places{
            {"", "service: s\n@: 1"},
            {"agent", "agent: {@: 1}"},
            {"tls", "agent: {tls: {@: 1}}"},
            {"token", "agent: {tokens: [{@: 1}]}"},
            {"audit", "agent: {audit: {@: 1}}"},
            {"alerts", "alerts: {@: 1}"},
            {"receiver", "alerts: {webhook: {@: 1}}"},
            {"resource", "defaults: {@: 1}"},
            {"route", "routes: {r: {@: 1}}"},
            {"pool", "routes: {r: {pools: {p: {@: 1}}}}"},
            {"client", "client: {@: 1}"},
            {"cluster", "cluster: {@: 1}"},
            {"etcd", "cluster: {etcd: {@: 1}}"},
            {"redis", "cluster: {redis: {@: 1}}"},
            {"gateway", "gateway: {@: 1}"},
            {"path", "gateway: {paths: [{@: 1}]}"},
            {"fallback", "gateway: {paths: [{fallback: {@: 1}}]}"},
            {"eject", "routes: {r: {pools: {p: {endpoints: x, eject: {@: 1}}}}}"},
            {"health", "routes: {r: {pools: {p: {endpoints: x, health: {@: 1}}}}}"},
            {"match", "routes: {r: {pools: {}, groups: [{name: g, weights: {}, match: {a: {@: 1}}}]}}"},
            {"placement", "routes: {r: {pools: {}, customers: {c: {@: 1}}}}"},
            {"verdict", "routes: {r: {pools: {}, verdict: {@: 1}}}"},
            {"group", "routes: {r: {pools: {}, groups: [{@: 1}]}}"}};
        json::object parts = schema_.at("$defs").as_object();
        parts[""] = schema_;
        for (const auto& part : parts) {
            const json::value* properties = part.value().as_object().if_contains("properties");
            if (properties == nullptr) {
                continue;
            }
            const std::string name = part.key();
            const QString place =
                toQString(places.try_emplace(name, std::format("defaults: {{{}: {{@: 1}}}}", name)).first->second);
            const QString text =
                (name.empty() ? "" : "service: s\n") + QString{place}.replace('@', "no_such_key_at_all");
            const QString error = toQString(thrownBy([&] { std::ignore = parseConfig(text.toStdString()); }));
            QStringList keys;
            for (const auto& property : properties->as_object()) {
                keys << property.key_c_str();
            }
            QCOMPARE(error.section("expected one of: ", 1), keys.join(", "));
        }
    }

    void itTakesTheSamplesAndEverySpellingThatTheReaderTakes() {
        std::vector<std::string> texts{
            "service: 订单\nagent: off\ndefaults: {timeout: 1.5 sec, limit: {rate: 200/sec}, breaker: {failure_rate: "
            "50 %}}\n"
            "resources: {a: {limit: {rate: 50/10s}, breaker: off}, b: , c: {breaker: {window: 100 calls}}}",
            "service: s\nagent: {listen: '0.0.0.0:1', tls: terminated_elsewhere}\ndefaults: {outbox: {max_bytes: 64 "
            "MiB}}"};
        for (const char* sample : {"switchyard", "patterns", "production", "routing", "gateway"}) {
            texts.push_back(readFile(std::format(SOURCE_DIR "/resources/samples/{}.yaml", sample)));
        }
        for (const std::string& text : texts) {
            QCOMPARE(thrownBy([&] { std::ignore = parseConfig(text); }), "");
            QCOMPARE(objectionsOf(schema_, yamlAsJson(text)), "");
        }
    }

    void itRefusesWhatTheReaderRefuses() {
        for (const char* mistake :
             {"defaults: {timeout: 5}", "defaults: {breaker: {failure_rate: 0.5}}", "defaults: {tier: spare}",
              "defaults: {ring: {slots: 61}}", "defaults: {limit: {rate: 200}}", "resource: {}",
              "agent: {tokens: [{name: a, role: viewer}]}", "alerts: {webhook: example.org}"}) {
            const std::string text = std::format("service: s\n{}", mistake);
            VERIFY_CONTAINS(thrownBy([&] { std::ignore = parseConfig(text); }), "config:2: ");
            VERIFY_CONTAINS(objectionsOf(schema_, yamlAsJson(text)), "refused: $");
        }
    }

private:
    json::value schema_ = parseJson(readFile(SOURCE_DIR "/resources/config.schema.json"));
};

const bool configSchemaAdded = addSuite<ConfigSchemaTest>();

}  // namespace switchyard::test

#include "config_schema_test.moc"
