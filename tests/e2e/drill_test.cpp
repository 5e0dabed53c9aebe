#include "support/suite.h"

#include "../../app/demo/drill/score.h"

#include <QProcess>
#include <QTemporaryDir>
#include <QXmlStreamReader>

namespace switchyard::test {

using namespace drill;

class DrillTest : public QObject {
    Q_OBJECT

private slots:
    void theLoadIsTheSameForOneSeedAndAtItsRate() {
        const Drill drill{.name = {},
                          .story = {},
                          .watched = {},
                          .length = 10s,
                          .trouble = {},
                          .scalesToCapacity = true,
                          .streams = {{"/a", 1}, {"/b", 2, {4s, 6s}}}};
        const auto timesFor = [&](std::uint64_t seed) {
            return std::vector{std::from_range, schedule(drill, seed, 1000) | std::views::transform(&Shot::at)};
        };
        QCOMPARE(timesFor(1), timesFor(1));
        QVERIFY(timesFor(1) != timesFor(2));
        const Run run{schedule(drill, 1, 1000)};
        QVERIFY(std::ranges::is_sorted(run.shots, {}, &Shot::at));
        QVERIFY(std::abs(Score{run, {0s, 4s}}.sent - 4000) < 200);
        QVERIFY(std::abs(Score{run, {4s, 6s}}.sent - 6000) < 250);
    }

    void recoveryIsWhenWholeAnswersComeAndStay() {
        const Drill drill{.name = {}, .story = {}, .watched = {}, .length = 10s, .trouble = {1s, 3s}};
        Run run;
        for (Duration at{}; at < drill.length; at += 10ms) {
            run.shots.push_back(
                {.at = at, .answer = at >= 1s && at < 5s ? Answer::Degraded : Answer::Whole, .took = at});
        }
        QCOMPARE(timeToRecover(drill, run), Duration{2s});
        const Score score{run, {0s, 2s}};
        QCOMPARE(std::tuple(score.whole, score.degraded, score.p99), std::tuple(100, 100, Duration{1970ms}));
        run.shots[700].answer = run.shots[701].answer = Answer::Late;
        QCOMPARE(timeToRecover(drill, run), Duration{4100ms});
        run.shots[998].answer = run.shots[999].answer = Answer::Failed;
        QVERIFY(!timeToRecover(drill, run));
        QCOMPARE(percentText(0.9999), "99.9%");
    }

    void theShortDrillsMeetTheirTargetsAndDrawBothRuns() {
        const QTemporaryDir folder;
        for (const auto& [name, finding] : {std::pair<QString, const char*>{"cold-cache", "30 for 30 keys met"},
                                            {"dead-machine", " 0 met: none"},
                                            {"warehouse-down", " 0 met: none"}}) {
            QProcess process;
            process.setProcessChannelMode(QProcess::MergedChannels);
            process.start(BIN_DIR "/switchyard-demo", {"--dir", folder.path(), "drill", name});
            QVERIFY(process.waitForFinished(120'000));
            const QString output = process.readAll();
            QVERIFY2(process.exitCode() == 0, qPrintable(output));
            VERIFY_CONTAINS(output.simplified(), finding);
            QXmlStreamReader picture{toQString(readFile(folder.filePath(name + ".svg").toStdString()))};
            picture.readNextStartElement();
            VERIFY_CONTAINS(picture.readElementText(QXmlStreamReader::IncludeChildElements), "With Switchyard");
            QVERIFY(!picture.hasError());
        }
    }

    void aFolderThatIsNoDrillsIsLeftAlone() {
        const QTemporaryDir folder;
        const std::string notes = folder.filePath("cold-cache/careful/notes").toStdString();
        std::filesystem::create_directories(std::filesystem::path{notes}.parent_path());
        writeFile(notes, "mine");
        QCOMPARE(QProcess::execute(BIN_DIR "/switchyard-demo", {"--dir", folder.path(), "drill", "cold-cache"}), 1);
        QCOMPARE(readFile(notes), "mine");
    }
};

const bool drillAdded = addSuite<DrillTest>();

}  // namespace switchyard::test

#include "drill_test.moc"
