#include "support/filed_service.h"

#include <format>
#include "support/recorder.h"

namespace switchyard::test {

class AlertDeliveryTest : public QObject {
    Q_OBJECT

private slots:
    void transitionsDegradationAndOverridesReachTheLogListenersAndAWebhook() {
        const Recorder hook;
        FiledService shop;
        writeFile(shop.folder / "secret", "sesame");
        shop.save(std::format("alerts: {{webhook: {{url: '{}/in', token_file: secret}}, labels: {{team: t}}}}\n",
                              hook.url()) +
                  "resources:\n  a: {breaker: {consecutive_failures: 1}}\n  b: {step_aside: {for: a}}\n");
        std::mutex mutex;
        std::string logged;
        std::string heard;
        const auto note = [&mutex](std::string& all, std::string_view text) {
            const std::scoped_lock lock{mutex};
            return all.append(text);
        };
        Service service{loadConfig(shop.file),
                        {.log = [&](LogLevel /*level*/, std::string_view line) { note(logged, line); }}};
        service.addListener([&](const Event& event) { note(heard, event.message); });
        service.guard("a").tryEnter().fail();
        shop.rest.send("PUT", service.agentUrl() + "/v1/overrides/tier/optional",
                       readFile(shop.folder / "state" / "token").substr(0, 64), "{\"reason\": \"\\u001b[2J\"}");
        for (const char* message : {"breaker opened", "step", "tier override set"}) {
            EVENTUALLY_CONTAINS(hook.log(), message);
            EVENTUALLY_CONTAINS(note(logged, ""), message);
            EVENTUALLY_CONTAINS(note(heard, ""), message);
        }
        VERIFY_CONTAINS(hook.log(), "200 /in Bearer sesame {\"version\":1,\"service\":\"shop\",\"instance\":\"one\"");
        VERIFY_CONTAINS(hook.log(), "\"labels\":{\"team\":\"t\"}");
        VERIFY_CONTAINS(note(logged, ""), "operator: \\x1b[2J");
    }

    void aWebhookThatIsDownGetsEverythingLaterAndDelaysNoOther() {
        Recorder down;
        const Recorder up;
        down.status = 503;
        FiledService shop;
        shop.save(std::format("alerts: {{webhook: ['{}/hush', '{}']}}\n", down.url(), up.url()));
        shop.start();
        shop.send("PUT", "/v1/overrides/tier/optional", R"({"reason": "first"})");
        EVENTUALLY_CONTAINS(up.log(), "first");
        const auto later = [&] {
            shop.clock->advance(5s);
            return shop.alarms();
        };
        EVENTUALLY_CONTAINS(later(), "it answers HTTP 503");
        QVERIFY(!shop.alarms().contains("hush"));
        shop.send("PUT", "/v1/overrides/tier/normal", R"({"reason": "second"})");
        down.status = 200;
        EVENTUALLY_COMPARE(later(), "[]");
        const QString taken = down.log().section("\n200 ", 1);
        QVERIFY(taken.count("first") == 1 && taken.indexOf("first") < taken.indexOf("second"));
    }

    void anEjectedMachineIsAnAlertUntilItIsBack() {
        const Recorder manager;
        FiledService shop;
        shop.save(
            std::format("alerts: {{alertmanager: '{}'}}\n", manager.url()) +
            "routes: {r: {pools: {production: {endpoints: ['x://a', 'x://b'], eject: {consecutive_failures: 1}}}}}");
        shop.start();
        shop.service->route("r").pick({}).fail();
        EVENTUALLY_CONTAINS(manager.log(), "SwitchyardEndpointDown");
        VERIFY_CONTAINS(manager.log(), "\"endpoint\":\"x://a\"");
        QVERIFY(!manager.log().contains("endsAt"));
        shop.clock->advance(1min);
        shop.service->route("r").pick({}).succeed();
        const auto later = [&] {
            shop.clock->advance(5s);
            return manager.log();
        };
        EVENTUALLY_CONTAINS(later(), "endsAt");
    }

    void anAlertIsRefreshedWhileItFiresAndThenResolved() {
        const Recorder manager;
        FiledService shop;
        shop.save("");
        shop.start();
        shop.send("PUT", "/v1/overrides/tier/optional", R"({"reason": "r"})");
        shop.save(std::format("alerts: {{alertmanager: '{}/'}}\n", manager.url()));
        shop.settle();
        EVENTUALLY_COMPARE(manager.log().count("200 /api/v2/alerts"), 1);
        shop.clock->advance(31s);
        EVENTUALLY_COMPARE(manager.log().count("SwitchyardOverride"), 2);
        QVERIFY(!manager.log().contains("endsAt"));
        shop.send("DELETE", "/v1/overrides/tier/optional");
        shop.service->shutdown(std::chrono::steady_clock::now() + 20s);
        QCOMPARE(manager.log().count("endsAt"), 1);
    }

    void anOpenBreakerAlertsOnceItsPolicyIsEnforced() {
        const Recorder manager;
        FiledService shop;
        const auto observe = [&](bool only) {
            shop.save(
                std::format("alerts: {{alertmanager: 'http://localhost{}'}}\n", manager.url().substr(16)) +
                std::format("defaults: {{observe_only: {}, breaker: {{consecutive_failures: 1, recover: manual}}}}\n",
                            only));
        };
        observe(true);
        shop.start();
        shop.service->guard("a").tryEnter().fail();
        observe(false);
        shop.settle();
        EVENTUALLY_CONTAINS(manager.log(), "SwitchyardBreakerOpen");
        observe(true);
        shop.settle();
        EVENTUALLY_CONTAINS(manager.log(), "endsAt");
    }

    void aReceiverThatIsDroppedFromTheFileHearsOfIt() {
        const Recorder hook;
        FiledService shop;
        shop.save(std::format("alerts: {{webhook: '{}'}}\n", hook.url()));
        shop.start();
        shop.save("");
        shop.clock->advance(6s);
        EVENTUALLY_CONTAINS(hook.log(), "no longer has alerts.webhook");
    }

    void aReceiverThatWouldLeakASecretIsRefusedAtTheStart() {
        FiledService shop;
        const auto refusal = [&](const char* receiver) {
            shop.save(std::format("alerts: {{webhook: {}}}", receiver));
            return thrownBy([&] { shop.start(); });
        };
        VERIFY_CONTAINS(refusal("{url: 'http://hook.invalid/', token_env: HOME}"), "in clear");
        VERIFY_CONTAINS(refusal("'https://me:secret@hook.invalid/'"), "cannot hold a name or a password");
        VERIFY_CONTAINS(refusal("{url_env: NOT_SET_ANYWHERE}"), "NOT_SET_ANYWHERE is missing");
    }
};

const bool alertDeliveryAdded = addSuite<AlertDeliveryTest>();

}  // namespace switchyard::test

#include "delivery_test.moc"
