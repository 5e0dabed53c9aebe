#include "support/console/console.h"
#include "support/sample_service.h"

#include <QComboBox>

#include <mutex>

namespace switchyard::test {
namespace {

void addSource(const Console& console, int kind, const QString& address, const std::string& token) {
    console.choose("addAgent");
    for (int step = 0; step < kind; ++step) {
        QTest::keyClick(console.find<QComboBox>("kind"), Qt::Key_Down);
    }
    console.type("url", address);
    console.type("token", toQString(token) + "\n");
    EVENTUALLY_COMPARE(console.text("add"), "Keep in memory");
    console.click("add");
    QTRY_VERIFY_WITH_TIMEOUT(!console.hasDialog(), patience);
}

void shareToken(SampleService& shop, const SampleService& with) {
    writeFile(shop.agent.stateDir / "token", with.token);
    shop.restart();
}

}  // namespace

class EnvironmentsTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { QDir{fleet::settingsFolder() + "/environments"}.removeRecursively(); }

    void anEnvironmentHasItsOwnAgentsAndAReadOnlySwitch() {
        SampleService shop;
        Console console;
        console.choose("newEnvironment");
        console.type("name", "../x\n");
        EVENTUALLY_CONTAINS(console.text("trouble"), "a name has up to");
        QTest::keyClick(console.find<QComboBox>("hue"), Qt::Key_Down);
        console.click("readOnly");
        console.type("name", "production\n");
        EVENTUALLY_COMPARE(console.text("environment"), "production · read-only");
        addSource(console, 0, toQString(shop.url), shop.token);
        EVENTUALLY_COMPARE(console.cell("checkout/inventory"), "Closed");
        QVERIFY(!console.isEnabled("degrade"));

        console.choose("readOnlySwitch");
        console.clickCell("checkout/inventory", Console::Column::Degrade);
        VERIFY_CONTAINS(console.applyAndClose("r"), "Done");
        QVERIFY(shop.service->guard("inventory").degraded());
        const fleet::EnvironmentFile saved = fleet::loadEnvironment("production");
        QVERIFY(saved.look.colour == fleet::Hue::Red && !saved.look.readOnly && saved.agents.size() == 1);

        console.choose("environment:");
        EVENTUALLY_COMPARE(console.text("status"), "No agents");
        console.choose("environment:production");
        EVENTUALLY_CONTAINS(console.text("status"), "1 of 1 agents");
    }

    void theUsualTokenVariableGoesOnlyToTheEnvironmentThatWasNamedAtTheStart() {
        const SampleService shop;
        Console console;
        qputenv("SWITCHYARD_TOKEN", shop.token.c_str());
        const auto unset = qScopeGuard([] { qunsetenv("SWITCHYARD_TOKEN"); });
        QDir{console.folder}.mkdir("other");
        const QString first = console.folder + "/live.yaml";
        const QString second = console.folder + "/other/live.yaml";
        for (const QString& file : {first, second}) {
            writeFile(file.toStdString(), "agents: [" + shop.url + "]");
        }
        console.book.giveUsualVariableTo(first);
        console.book.open(first);
        EVENTUALLY_CONTAINS(console.text("status"), "1 of 1 agents");
        const QString key = console.book.keychainKey("u");
        console.choose("readOnlySwitch");
        EVENTUALLY_CONTAINS(console.text("warning"), "holds until the console is closed");

        console.book.open(second);
        EVENTUALLY_CONTAINS(console.text("status"), "no token");
        QVERIFY(console.book.keychainKey("u") != key);
        console.choose("environment:" + first);
        EVENTUALLY_COMPARE(console.text("environment"), "live · read-only");
    }

    void theAgentsInAWatchedFileComeDepartAndAgeOut() {
        const SampleService one{"one"};
        SampleService two{"two"};
        shareToken(two, one);
        Console console;
        const std::string targets = console.folder.toStdString() + "/targets.json";
        const auto list = [&](const std::vector<std::string>& urls) {
            json::array hosts;
            std::ranges::transform(urls, std::back_inserter(hosts),
                                   [](const std::string& url) { return json::value(url.substr(7)); });
            writeFile(targets, toText(json::array{json::object{{"targets", hosts}, {"labels", {{"job", "shop"}}}}}));
        };
        list({one.url});
        addSource(console, 2, toQString(targets), one.token);
        list({one.url, two.url});
        EVENTUALLY_COMPARE(console.cell("checkout/inventory", Console::Column::Instances), "2 of 2");

        writeFile(targets, "[{\"targets\": [");
        EVENTUALLY_CONTAINS(console.text("status"), "2 of 2 agents answering · file_sd:");
        list({two.url});
        EVENTUALLY_CONTAINS(console.text("status"), "1 of 1 agents");
        console.click("pageAgents");
        VERIFY_CONTAINS(console.rows("agents"), one.url + "|departed");

        const QString file = console.folder + "/brief.yaml";
        writeFile(file.toStdString(),
                  "forget_after: 1s\ntoken_env: SWITCHYARD_TOKEN_BRIEF\nagents: [{file_sd: targets.json}]");
        qputenv("SWITCHYARD_TOKEN_BRIEF", one.token.c_str());
        console.choose("openEnvironment");
        console.giveFile(file);
        EVENTUALLY_COMPARE(console.text("environment"), "brief");
        EVENTUALLY_CONTAINS(console.rows("agents"), "two|checkout");
        list({one.url});
        EVENTUALLY_CONTAINS(console.rows("agents"), "departed");
        EVENTUALLY_COMPARE(console.rows("agents").contains("two|"), false);
    }

    void eachAddressOfANameIsAnAgent() {
        const SampleService one{"one"};
        SampleService two{"two"};
        two.agent.listen = {"127.0.0.2", one.agent.listen.port};
        shareToken(two, one);
        std::mutex mutex;
        QStringList addresses{"127.0.0.1", "127.0.0.2"};
        const Console console{{}, [&](const QString& name) -> fleet::Addresses {
                                  const std::scoped_lock lock{mutex};
                                  return name == "checkout.test" ? addresses : QStringList{};
                              }};
        addSource(console, 1, QString{"checkout.test:%1"}.arg(one.agent.listen.port), one.token);
        EVENTUALLY_COMPARE(console.cell("checkout/inventory", Console::Column::Instances), "2 of 2");
        {
            const std::scoped_lock lock{mutex};
            addresses.removeFirst();
        }
        EVENTUALLY_COMPARE(console.cell("checkout/inventory", Console::Column::Instances), "1 of 1");
        two.service.reset();
        EVENTUALLY_COMPARE(console.cell("checkout/inventory"), "No data");
        console.choose("readOnlySwitch");
        console.click("pageAgents");
        const std::int64_t then = console.fleet.snapshot()->second;
        QTRY_VERIFY_WITH_TIMEOUT(console.fleet.snapshot()->second > then, patience);
        VERIFY_CONTAINS(console.rows("agents"), "two|checkout|");
        {
            const std::scoped_lock lock{mutex};
            addresses.clear();
        }
        EVENTUALLY_COMPARE(console.rows("agents").count("departed:"), 2);
        QCOMPARE(fleet::resolveName("localhost").value_or(QStringList{}), {"127.0.0.1"});
    }
};

const bool environmentsAdded = addSuite<EnvironmentsTest>();

}  // namespace switchyard::test

#include "environments_test.moc"
