#include "interop/busy_service.h"
#include "support/programs.h"
#include "support/recorder.h"

#include <QRegularExpression>
#include <QUrl>

#include <format>

namespace switchyard::test {
namespace {

constexpr const char* listeningOn = "msg=\"Listening on\" address=(127\\.0\\.0\\.1:\\d+)\\s";

}  // namespace

class PrometheusTest : public QObject {
    Q_OBJECT

private slots:
    void theMetricsPassPromtoolAndHoldAllThatTheRulesUse() {
        BusyService shop;
        EVENTUALLY_CONTAINS(shop.send("GET", "/metrics").text,
                            "switchyard_outbox_dead_letters{service=\"shop\",resource=\"box\"} 1\n");
        const QString metrics = toQString(shop.send("GET", "/metrics").text);
        const Ran check = runProgram("promtool", {"check", "metrics"}, metrics.toUtf8());
        QCOMPARE(check.errors + check.output + QString::number(check.code), "0");
        const QString rules = toQString(readFile(SOURCE_DIR "/resources/prometheus/alerts.yaml"));
        for (const QRegularExpressionMatch& name : QRegularExpression{"switchyard_\\w+"}.globalMatch(rules)) {
            VERIFY_CONTAINS(metrics, "\n" + name.captured() + "{");
        }
        const QString manual = toQString(readFile(SOURCE_DIR "/docs/alerts.md"));
        for (const QRegularExpressionMatch& name : QRegularExpression{"TYPE switchyard_(\\w+)"}.globalMatch(metrics)) {
            QVERIFY2(manual.contains("`" + name.captured(1) + "`"),
                     qPrintable(name.captured(1) + " is not in the manual"));
        }
    }

    void theAlertRulesPassTheirTests() {
        const Ran test = runProgram("promtool", {"test", "rules", SOURCE_DIR "/tests/alerts/rules_test.yaml"});
        QVERIFY2(test.code == 0, qPrintable(test.output + test.errors));
    }

    void prometheusScrapesAnAgent() {
        BusyService shop;
        writeFile(shop.folder / "prometheus.yaml",
                  std::format("rule_files: ['" SOURCE_DIR "/resources/prometheus/alerts.yaml']\n"
                              "global: {{scrape_interval: 200ms, evaluation_interval: 200ms}}\n"
                              "scrape_configs:\n"
                              "  - job_name: switchyard\n"
                              "    authorization: {{credentials_file: state/token}}\n"
                              "    static_configs: [{{targets: ['{}']}}]\n",
                              shop.service->agentUrl().substr(7)));
        Daemon prometheus{"prometheus",
                          {"--config.file", shop.temporary.filePath("prometheus.yaml"), "--storage.tsdb.path",
                           shop.temporary.filePath("tsdb"), "--web.listen-address", "127.0.0.1:0"}};
        const std::string url = "http://" + prometheus.await(listeningOn) + "/api/v1/query?query=";
        const auto ask = [&](const char* query, const char* field = "value/1") {
            return shop.rest.send("GET", url + QUrl::toPercentEncoding(query).toStdString(), "")
                .at(std::format("/data/result/0/{}", field));
        };
        EVENTUALLY_COMPARE(ask("switchyard_attempts_total{resource='a', outcome='failed'}"), "2");
        QCOMPARE(ask("switchyard_breaker_state{resource='a'} == 1", "metric/state"), "open");
        QCOMPARE(ask("switchyard_degraded{by='operator'} == 1", "metric/resource"), hostileName);
        QCOMPARE(ask("sum(switchyard_call_duration_seconds_bucket{resource=~'<b>.*', le='0.002048'})"), "0");
        QCOMPARE(ask("sum(switchyard_call_duration_seconds_bucket{resource=~'<b>.*', le='0.004096'})"), "1");
        QVERIFY(std::abs(ask("switchyard_call_duration_seconds_sum{resource=~'<b>.*'}").toDouble() - 0.003) <
                0.003 * 0.0625);
        QCOMPARE(ask("switchyard_route_weight_ratio{pool='grey'}"), "0.005");
        EVENTUALLY_COMPARE(ask("ALERTS{alertname='SwitchyardAgentAlarm'}", "metric/alarm"), "config_rejected");
    }

    void alertmanagerShowsAnAlertFireAndResolve() {
        FiledService shop;
        const Recorder pager;
        writeFile(shop.folder / "manager.yaml",
                  std::format("route: {{receiver: pager, group_wait: 0s, group_interval: 1s}}\n"
                              "receivers: [{{name: pager, webhook_configs: [{{url: '{}'}}]}}]\n",
                              pager.url()));
        Daemon manager{
            "prometheus-alertmanager",
            {"--config.file", shop.temporary.filePath("manager.yaml"), "--storage.path",
             shop.temporary.filePath("data"), "--web.listen-address", "127.0.0.1:0", "--cluster.listen-address="}};
        const std::string url = "http://" + manager.await(listeningOn);
        shop.save(std::format("alerts: {{alertmanager: '{}', labels: {{team: pay}}}}\n", url) +
                  "defaults: {breaker: {consecutive_failures: 1, open_for: 10ms, probes: 1}}");
        Service service{loadConfig(shop.file), {.log = {}}};
        const Guard guard = service.guard(hostileName);
        const auto active = [&](const char* field) {
            return shop.rest.send("GET", url + "/api/v2/alerts", "").at(field);
        };

        guard.tryEnter().fail();
        EVENTUALLY_COMPARE(active("/0/labels/alertname"), "SwitchyardBreakerOpen");
        QCOMPARE(active("/0/labels/resource") + active("/0/labels/team") + active("/0/labels/instance"),
                 QString{hostileName} + "payone");
        EVENTUALLY_CONTAINS(pager.log(), "\"status\":\"firing\"");
        guard.tryEnter().succeed();
        EVENTUALLY_COMPARE(active(""), "[]");
        EVENTUALLY_CONTAINS(pager.log(), "\"status\":\"resolved\"");
    }
};

const bool prometheusAdded = addSuite<PrometheusTest>();

}  // namespace switchyard::test

#include "prometheus_test.moc"
