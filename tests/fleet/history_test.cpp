#include <switchyard/fleet/history/historian.h>
#include <switchyard/fleet/history/recall.h>

#include "support/rest.h"
#include "support/suite.h"

#include <QRandomGenerator>

namespace switchyard::test {
namespace {

constexpr std::int64_t firstSecond = 1'800'000'000;

/// Records a service whose resources each have one call a second, with the batches that a poller would hand in.
struct Recording {
    explicit Recording(std::int64_t mostBytes = fleet::Recorder::usualBytes) : recorder{file, mostBytes} {
        file.database().exec("PRAGMA synchronous = OFF");
    }

    void record(std::int64_t seconds, int resources = 1) {
        for (const std::int64_t end = now + seconds; now < end;) {
            fleet::Block block{fleet::serviceSubject("shop"), now, 1, std::vector(fleet::Block::seconds, 1)};
            fleet::Snapshot snapshot{.second = now += fleet::Block::seconds, .services = {{"shop", 1, 1}}};
            for (int index = 0; index < resources; ++index) {
                const std::string name = "r" + std::to_string(index);
                snapshot.services[0].resources.push_back(
                    {.key = {"shop", name}, .condition = fleet::Condition::Closed, .answering = 1});
                for (Tally& tally : block.tallies[name] = std::vector<Tally>(fleet::Block::seconds)) {
                    tally.counts.outcomes[0] = 1;
                    tally.counts.retries = random.bounded(1000U);
                }
            }
            recorder.take({std::make_shared<fleet::Snapshot>(snapshot), {block}});
        }
    }

    [[nodiscard]] fleet::Activity chartOf(fleet::Stretch stretch) {
        return fleet::recall(file, stretch, stretch.end - 1).find({"shop", "r0"})->activity;
    }

    QTemporaryDir folder;
    fleet::HistoryFile file{folder.filePath("h").toStdString()};
    fleet::Recorder recorder;
    std::int64_t now = firstSecond;
    QRandomGenerator random{3};
};

std::uint64_t attemptsIn(const fleet::Activity& activity) {
    return std::accumulate(
        activity.samples.begin(), activity.samples.end(), std::uint64_t{0},
        [](std::uint64_t sum, const fleet::Sample& sample) { return sum + sample.counts.attempts(); });
}

}  // namespace

class HistoryTest : public QObject {
    Q_OBJECT

private slots:
    void anHourIsKeptByTheSecondAndADayByTheMinuteWithEachCallCountedOnce() {
        Recording history;
        history.record(fleet::Recorder::keptSeconds + fleet::Recorder::fineSeconds);
        const std::int64_t now = history.now;
        QCOMPARE(history.file.extent(1), (fleet::Stretch{now - 3600, now}));
        QCOMPARE(history.file.extent().first, now - 86'400);

        const fleet::Activity recent = history.chartOf({now - 3500, now - 3440});
        QVERIFY(recent.step == 1 && attemptsIn(recent) == 60);
        const fleet::Activity older = history.chartOf({now - 7200, now - 7080});
        QVERIFY(older.step == 60 && attemptsIn(older) == 120 && older.recent.rate() == 1);
        QCOMPARE(attemptsIn(history.chartOf({now - 7200, now})), 7200U);
    }

    void aFleetTooLargeForTheFileKeepsLessOfThePast() {
        constexpr std::int64_t mostBytes = 400'000;
        Recording history{mostBytes};
        history.record(2400, 100);
        QCOMPARE_LE(history.file.database()
                        .execAndGet("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
                        .getInt64(),
                    mostBytes);
        QCOMPARE_LT(history.file.extent(1).length(), 1800);
        QCOMPARE(attemptsIn(history.chartOf({history.now - 60, history.now})), 60U);
    }

    void aTimeWhenNoConsoleRanHasNoDataRatherThanTheLastState() {
        Recording history;
        history.record(120);
        history.now += 300;
        history.record(120);
        const fleet::Snapshot between =
            fleet::recall(history.file, {firstSecond + 60, history.now - 60}, firstSecond + 200);
        const fleet::ResourceView& resource = *between.find({"shop", "r0"});
        QCOMPARE(resource.condition, fleet::Condition::NoData);
        QCOMPARE(resource.activity.samples.at(resource.activity.samples.size() / 2).seconds, 0);
        QCOMPARE(between.gaps.size(), 1U);
    }

    void aDamagedHistoryIsSetAsideAndOneFromALaterReleaseIsLeftAlone() {
        const QTemporaryDir folder;
        const QString file = folder.filePath("a.history");
        const auto problemOnOpening = [&file] {
            QString problem;
            std::make_unique<fleet::Historian>(file, [&problem](const QString& said) { problem = said; }).reset();
            return problem;
        };
        writeFile(file.toStdString(), std::string(5000, 'x'));
        VERIFY_CONTAINS(problemOnOpening(), "History starts afresh");
        QCOMPARE(readFile(file.toStdString() + ".damaged").size(), 5000U);
        QCOMPARE(problemOnOpening(), "");

        SQLite::Database{file.toStdString(), SQLite::OPEN_READWRITE}.exec("PRAGMA user_version = 99");
        const std::string later = readFile(file.toStdString());
        VERIFY_CONTAINS(problemOnOpening(), "History is not kept");
        QVERIFY(readFile(file.toStdString()) == later);
    }
};

const bool historyAdded = addSuite<HistoryTest>();

}  // namespace switchyard::test

#include "history_test.moc"
