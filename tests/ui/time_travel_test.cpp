#include "support/console/two_instances.h"
#include "ui/charts/time_chart.h"

#include <QSlider>

namespace switchyard::test {
namespace {

std::uint64_t attemptsOnChart(const Console& console) {
    const fleet::ResourceView* resource = console.playback.snapshot()->find({"checkout", "inventory"});
    std::uint64_t sum = 0;
    for (const fleet::Sample& sample :
         resource == nullptr ? std::vector<fleet::Sample>{} : resource->activity.samples) {
        sum += sample.counts.attempts();
    }
    return sum;
}

void letSecondsPass(const Console& console, int seconds) {
    const std::int64_t end = console.fleet.snapshot()->second + seconds;
    QTRY_VERIFY_WITH_TIMEOUT(console.fleet.snapshot()->second >= end, patience);
}

/// Degrades it for some seconds after seven calls, and returns one of those seconds.
std::int64_t haveAnIncident(SampleService& shop, const Console& console) {
    shop.call("inventory", 7);
    shop.set("degrade/inventory");
    [&] { EVENTUALLY_COMPARE(console.cell("checkout/inventory"), "Degraded"); }();
    letSecondsPass(console, 2);
    const std::int64_t during = console.fleet.snapshot()->second - 1;
    letSecondsPass(console, 1);
    shop.send("DELETE", "/v1/overrides/degrade/inventory", "{\"reason\": \"over\"}");
    [&] { EVENTUALLY_COMPARE(console.cell("checkout/inventory"), "Closed"); }();
    letSecondsPass(console, 1);
    return during;
}

}  // namespace

class TimeTravelTest : public QObject {
    Q_OBJECT

private slots:
    void aPauseHoldsTheWindowAndSwitchesChangesOff() {
        auto [one, two, console] = TwoInstances{};
        console.clickCell("checkout/inventory");
        console.click("pause");
        one.call("inventory", 10, true);
        EVENTUALLY_COMPARE(console.fleet.snapshot()->find({"checkout", "inventory"})->condition,
                           fleet::Condition::Open);
        QCOMPARE(console.cell("checkout/inventory"), "Closed");
        QVERIFY(!console.isEnabled("degrade") && !console.isEnabled("editPolicy"));
        console.clickCell("checkout/inventory", Console::Column::Degrade);
        console.press(Qt::Key_Space);
        QVERIFY(!console.hasDialog());
        console.click("pageTraffic");
        QVERIFY(!console.isEnabled("backToStable") && !console.isEnabled("ramp20"));
        console.click("resume");
        QVERIFY(console.isEnabled("backToStable"));
        QCOMPARE(console.text("moment"), "");
    }

    void everyPageFollowsAZoomAndTheSliderIntoThePast() {
        auto [one, two, console] = TwoInstances{};
        const std::int64_t during = haveAnIncident(one, console);
        console.clickCell("checkout/inventory");
        auto* chart = console.find<ui::TimeChart>("callsChart");
        const auto at = [chart](std::int64_t second) { return QPoint{qRound(chart->axis().xOf(second)) + 2, 40}; };
        QTest::mousePress(chart, Qt::LeftButton, {}, at(during - 14));
        QTest::mouseRelease(chart, Qt::LeftButton, {}, at(during));
        EVENTUALLY_COMPARE(console.cell("checkout/inventory"), "Degraded");
        QCOMPARE(chart->axis().stretch.length(), 15);
        QCOMPARE(attemptsOnChart(console), 7U);
        VERIFY_CONTAINS(console.text("why"), "“by another”");
        console.click("pageOverrides");
        VERIFY_CONTAINS(console.rows("overrides"), "degrade inventory");
        QTest::keyClick(console.find<QSlider>("timeSlider"), Qt::Key_End);
        EVENTUALLY_COMPARE(console.rows("overrides"), "");
        console.press(Qt::CTRL | Qt::Key_P);
        QCOMPARE(console.text("span"), "Last 60 s");
    }

    void historyOutlivesTheConsoleAndTheAgent() {
        const QTemporaryDir home;
        std::int64_t during = 0;
        {
            SampleService shop;
            Console console{home.path()};
            console.watch(shop.url, shop.token);
            during = haveAnIncident(shop, console);
        }
        const SampleService fresh;
        Console console{home.path()};
        console.watch(fresh.url, fresh.token);
        console.choose("span300");
        EVENTUALLY_COMPARE(attemptsOnChart(console), 7U);
        QCOMPARE(console.find<ui::TimeChart>("callsChart")->axis().stretch.length(), 300);
        console.playback.goTo(during);
        EVENTUALLY_COMPARE(console.cell("checkout/inventory"), "Degraded");
        console.click("pageEvents");
        VERIFY_CONTAINS(console.rows("events"), "“over”");
    }

    void aColleagueOpensASavedIncidentWithNoAgent() {
        const QTemporaryDir shared;
        const QString file = shared.filePath("outage.incident");
        {
            auto [one, two, console] = TwoInstances{};
            console.playback.goTo(haveAnIncident(one, console));
            console.click("saveIncident");
            console.giveFile(file);
            EVENTUALLY_CONTAINS(console.text("warning"), "Saved");
            QVERIFY(!readFile(file.toStdString()).contains(one.token));
        }
        const std::string saved = readFile(file.toStdString());
        const Console colleague;
        writeFile(shared.filePath("cut.incident").toStdString(), saved.substr(0, saved.size() / 2));
        colleague.click("openIncidentFirst");
        colleague.giveFile(shared.filePath("cut.incident"));
        EVENTUALLY_CONTAINS(colleague.text("warning"), "damaged");

        colleague.click("openIncidentFirst");
        colleague.giveFile(file);
        EVENTUALLY_COMPARE(colleague.cell("checkout/inventory"), "Degraded");
        QCOMPARE(attemptsOnChart(colleague), 7U);
        QVERIFY(!colleague.isEnabled("restore"));
        colleague.click("pageEvents");
        VERIFY_CONTAINS(colleague.rows("events"), "“over”");
        colleague.click("resume");
        QCOMPARE(colleague.rows("events"), "");
        QVERIFY(readFile(file.toStdString()) == saved);
    }

    void anIncidentOfVersionOneOpensWhole() {
        const QTemporaryDir folder;
        const QString file = folder.filePath("v1.incident");
        SQLite::Database{file.toStdString(), SQLite::OPEN_CREATE | SQLite::OPEN_READWRITE}.exec(
            readFile(SOURCE_DIR "/tests/ui/history_v1.sql"));
        Console console;
        console.playback.openIncident(file);
        EVENTUALLY_COMPARE(console.cell("checkout/inventory"), "Degraded");
        QCOMPARE(attemptsOnChart(console), 7U);
        VERIFY_CONTAINS(console.description("timeline"), "two: Closed");
        console.click("pageTraffic");
        VERIFY_CONTAINS(console.text("routeFacts"), "Sticky by x-merchant-id · the same on 2 of 2");
        console.click("pageOverrides");
        VERIFY_CONTAINS(console.rows("overrides"), "1 of 2, not on two|operator|");
        console.click("pageEvents");
        VERIFY_CONTAINS(console.rows("events"), "“over”");
    }
};

const bool timeTravelAdded = addSuite<TimeTravelTest>();

}  // namespace switchyard::test

#include "time_travel_test.moc"
