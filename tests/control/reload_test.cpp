#include "support/filed_service.h"

namespace switchyard::test {
namespace {

constexpr std::string_view twoResources =
    "resources:\n  a: {timeout: 1s, breaker: {}}\n  b: {timeout: 2s, limit: {rate: 2/h}}\n";

std::string withTimeoutOfA(const char* timeout) {
    return toQString(std::string{twoResources}).replace("1s", timeout).toStdString();
}

}  // namespace

class ReloadTest : public QObject {
    Q_OBJECT

private slots:
    void init() {
        shop_ = std::make_unique<FiledService>();
        shop_->save(twoResources);
        shop_->start();
    }

    void cleanup() { shop_.reset(); }

    void aChangeIsTakenOnceTheFileIsLeftAlone() {
        for (const char* timeout : {"3s", "40s", "500s", "6s"}) {
            shop_->save(withTimeoutOfA(timeout));
            shop_->clock->advance(750ms);
            QCOMPARE(shop_->policy("a", "timeout"), "1s");
        }
        shop_->settle();
        QCOMPARE(shop_->policy("a", "timeout"), "6s");
        QCOMPARE(shop_->send("GET", "/v1/events").at("/events/0/state"), "reloaded");
        QCOMPARE(shop_->alarms(), "[]");
    }

    void aSwapBySymbolicLinkIsSeen() {
        const auto publish = [&](const char* version, const char* timeout) {
            writeFile(shop_->folder / version / "config", std::string{FiledService::head} + withTimeoutOfA(timeout));
            std::filesystem::last_write_time(shop_->folder / version / "config", {});
            std::filesystem::create_directory_symlink(version, shop_->folder / "..data_tmp");
            std::filesystem::rename(shop_->folder / "..data_tmp", shop_->folder / "..data");
        };
        publish("..first", "3s");
        std::filesystem::remove(shop_->file);
        std::filesystem::create_symlink("..data/config", shop_->file);
        shop_->start();
        shop_->settle();
        publish("..second", "4s");
        shop_->settle();
        QCOMPARE(shop_->policy("a", "timeout"), "4s");
    }

    void aBadOrMissingFileKeepsTheOldConfigAndRaisesAnAlarm() {
        shop_->save(withTimeoutOfA("5"));
        shop_->settle();
        VERIFY_CONTAINS(shop_->alarms(), "switchyard.yaml:7: resources.a.timeout: 5 needs a unit");
        VERIFY_CONTAINS(shop_->send("GET", "/v1/events").text, "config_rejected");
        std::filesystem::remove(shop_->file);
        shop_->settle();
        VERIFY_CONTAINS(shop_->alarms(), "No such file");
        shop_->save("alerts: {webhook: {url_env: NOT_SET_ANYWHERE}}\n" + withTimeoutOfA("7s"));
        shop_->settle();
        VERIFY_CONTAINS(shop_->alarms(), "NOT_SET_ANYWHERE is missing");
        QCOMPARE(shop_->policy("a", "timeout"), "1s");
        shop_->save(twoResources);
        shop_->settle();
        QCOMPARE(shop_->alarms(), "[]");
    }

    void aFileCutOffAtAnyByteStripsNothingWhileItsWriterPauses() {
        shop_->save(
            "defaults: {timeout: 30s, bulkhead: {concurrency: 1000}}\n"
            "routes:\n r:\n  pools: {production: {endpoints: 'x://p'}}\n  groups:\n  - name: all\n    weights: "
            "{production: 100}\n    pinned: true\n"
            "resources:\n a:\n  timeout: 1s\n b:\n  timeout: 2s\n  bulkhead:\n   concurrency: 32\n");
        shop_->start();
        const std::string whole = readFile(shop_->file);
        const QString before = shop_->send("GET", "/v1/config").at("");
        for (std::size_t length = 0; length < whole.size(); ++length) {
            writeFile(shop_->file, whole.substr(0, length));
            shop_->clock->advance(3s);
            QCOMPARE(shop_->send("GET", "/v1/config").at(""), before);
        }
    }

    void aPolicyThatDisappearsRaisesAnAlarmUntilItIsBack() {
        shop_->save("resources:\n  a: {timeout: 1s}\n");
        shop_->clock->advance(6s);
        QCOMPARE(shop_->policy("b", "limit"), "");
        VERIFY_CONTAINS(shop_->alarms(), "no longer has resources.a.breaker, resources.b\"");
        shop_->save("defaults: {breaker: {}}\nresources:\n  a: {timeout: 1s}\n");
        shop_->settle();
        VERIFY_CONTAINS(shop_->alarms(), "no longer has resources.b\"");
        shop_->clock->advance(1h);
        QCOMPARE(shop_->alarms(), "[]");
    }

    void overridesForcedStatesAndWhatWasSpentOutlastAReload() {
        QCOMPARE(shop_->send("PUT", "/v1/overrides/breaker/a", R"({"reason": "r", "state": "open"})").status, 200);
        QCOMPARE(shop_->send("PUT", "/v1/overrides/policy/a", R"({"reason": "r", "policy": {"timeout": "9s"}})").status,
                 200);
        const Guard limited = shop_->service->guard("b");
        QVERIFY(limited.tryEnter() && limited.tryEnter());
        shop_->save(toQString(withTimeoutOfA("3s")).replace("2/h", "3/h").toStdString());
        shop_->settle();
        QVERIFY(limited.tryEnter() && !limited.tryEnter());
        QVERIFY(!shop_->service->guard("a").tryEnter());
        QCOMPARE(shop_->policy("a", "timeout"), "9s");
        QCOMPARE(shop_->send("GET", "/v1/overrides").at("/overrides/1/file_policy/timeout"), "3s");
    }

    void anOverrideThatNoLongerFitsIsKeptAndRaisesAnAlarm() {
        QCOMPARE(shop_->send("PUT", "/v1/overrides/degrade/a", R"({"reason": "r"})").status, 200);
        shop_->save(withTimeoutOfA("1s, degradable: false"));
        shop_->settle();
        QVERIFY(!shop_->service->guard("a").degraded());
        VERIFY_CONTAINS(shop_->alarms(), "no longer fit the config file: degrade a");
        shop_->save(twoResources);
        shop_->clock->advance(6s);
        QVERIFY(shop_->service->guard("a").degraded());
    }

    void whatTheProgramSetStaysAndWhatNeedsARestartIsNamed() {
        shop_->start([](Config& config) {
            config.policies.resources["b"].timeout = 8s;
            config.policies.resources["c"].timeout = 9s;
        });
        writeFile(
            shop_->file,
            toQString(readFile(shop_->file)).replace("1s", "3s").replace("2s", "4s").replace(":0", ":1").toStdString());
        shop_->settle();
        QCOMPARE(shop_->policy("a", "timeout") + shop_->policy("b", "timeout") + shop_->policy("c", "timeout"),
                 "3s8s9s");
        VERIFY_CONTAINS(shop_->send("GET", "/v1/events").text, "what the program itself sets: resources.b");
        VERIFY_CONTAINS(shop_->alarms(), "only a restart can change agent.listen");
    }

    void aRouteCanChangeItsStablePoolAndLoseAnOpenOne() {
        shop_->save(
            "defaults: {breaker: {consecutive_failures: 1, open_for: 1h}}\nroutes: {r: {pools: {production: "
            "{endpoints: 'x://p'}}}}");
        shop_->start();
        const Route route = shop_->service->route("r");
        std::ignore = route.call({}, [](Call& /*call*/) { return std::make_error_code(std::errc::io_error); });
        QVERIFY(shop_->service->guard("r").degraded());
        shop_->save("defaults: {breaker: {}}\nroutes: {r: {stable: blue, pools: {blue: {endpoints: 'x://b'}}}}");
        shop_->clock->advance(6s);
        QCOMPARE(*route.call({}, [](Call& call) { return std::string{call.endpoint()}; }), "x://b");
        QVERIFY(!shop_->service->guard("r").degraded());
        const RestReply resource = shop_->send("GET", "/v1/resources/r");
        QCOMPARE(resource.at("/pools/production") + resource.at("/breaker/state") + resource.at("/totals/failed"),
                 "closed1");
        VERIFY_CONTAINS(shop_->send("GET", "/v1/events").text, "its pool was removed");
    }

    void itWorksWithNoAgent() {
        writeFile(shop_->file, "service: shop\nagent: off\n");
        shop_->start();
        writeFile(shop_->file, "service: shop\nagent: off\ndefaults: {limit: {rate: 1/h}}\n");
        shop_->settle();
        const Guard guard = shop_->service->guard("a");
        QVERIFY(guard.tryEnter() && !guard.tryEnter());
    }

private:
    std::unique_ptr<FiledService> shop_;
};

const bool reloadAdded = addSuite<ReloadTest>();

}  // namespace switchyard::test

#include "reload_test.moc"
