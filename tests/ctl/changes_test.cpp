#include "ctl/yardctl.h"

#include <QTcpServer>
#include <QTcpSocket>

namespace switchyard::test {
namespace {

/// Passes requests on to an agent. While `losing`, it hangs up in place of the answer to a change.
struct LossyRelay : QTcpServer {
    explicit LossyRelay(std::uint16_t agentPort) {
        listen(QHostAddress::LocalHost);
        connect(this, &QTcpServer::newConnection, this, [this, agentPort] {
            QTcpSocket* client = nextPendingConnection();
            auto* agent = new QTcpSocket{client};
            agent->connectToHost(QHostAddress::LocalHost, agentPort);
            connect(client, &QTcpSocket::readyRead, client, [=] { agent->write(client->readAll()); });
            connect(agent, &QTcpSocket::readyRead, client, [=, this] {
                const QByteArray answer = agent->readAll();
                losing&& answer.contains("\"repeated\"") ? client->close() : void(client->write(answer));
            });
        });
    }

    bool losing = true;
};

}  // namespace

class CtlChangesTest : public QObject {
    Q_OBJECT

private slots:
    void aChangeIsShownAndMadeOnlyAfterAYes() {
        const CtlFleet fleet{2};
        const QString degrade = "degrade checkout product/reviews --reason sale";
        VERIFY_CONTAINS(told(runYardctl(degrade)), "--yes skips the question");
        const Ran declined = runYardctl(degrade, "n\n");
        VERIFY_CONTAINS(told(declined), "[1] Degrade checkout › product/reviews\n  The page shows no reviews.");
        VERIFY_CONTAINS(declined.output, "shop-2    serving  degraded");
        QCOMPARE(jsonAt(runYardctl(degrade + " --yes --dry-run --json"), "/dry_run"), "true");
        QCOMPARE(fleet.degraded("product/reviews"), "00");
        VERIFY_CONTAINS(runYardctl(degrade, "y\n").output, "Done: in force on 2 of 2 instances.");
        QCOMPARE(fleet.degraded("product/reviews"), "11");
        QCOMPARE(runYardctl("restore checkout product/reviews -y --instance shop-2").code, 0);
        QCOMPARE(fleet.degraded("product/reviews"), "10");
        VERIFY_CONTAINS(runYardctl("overrides").output, "sale [MISSING on shop-2]");
    }

    void eachKindIsSetAndLifted() {
        CtlFleet fleet{1};
        const auto values = [&] {
            QStringList all;
            const RestReply reply = fleet[0].get("/v1/overrides");
            for (const json::value& entry : reply.body.at("overrides").as_array()) {
                all << entry.at("target").as_string().c_str() + toQString(toText(entry.at("value")));
            }
            return all.join(' ').remove('"');
        };
        for (const char* line :
             {"degrade checkout product", "degrade checkout --tier optional --ttl 1h",
              "breaker checkout inventory open", "policy checkout payments limit.rate=100/s timeout=2s",
              "policy checkout payments limit.burst=7 bulkhead=null",
              "route payments everyone grey=12.5% production=87.5"}) {
            VERIFY_CONTAINS(told(runYardctl(QString{line} + " -r why -y")), "Done: in force on 1 of 1");
        }
        QCOMPARE(values(),
                 "product{} optional{} inventory{state:open} "
                 "payments{policy:{limit:{burst:7,rate:100/s},bulkhead:null,timeout:2s}} "
                 "payments/everyone{weights:{grey:1.25E1,production:8.75E1}}");
        VERIFY_CONTAINS(runYardctl("policy checkout payments").output.simplified(), "limit.rate 100/s 200/s");
        VERIFY_CONTAINS(told(runYardctl("restore checkout product/reviews -y")), "--force says that you mean to");
        QCOMPARE(runYardctl("route payments --back -r sick -y").code, 0);
        VERIFY_CONTAINS(runYardctl("route payments everyone").output, "everyone  all others  production 100%");
        for (const char* line :
             {"restore checkout product", "restore checkout --tier optional", "breaker checkout inventory release",
              "policy checkout payments --lift", "route payments everyone --lift"}) {
            QCOMPARE(runYardctl(QString{line} + " -y").code, 0);
        }
        QCOMPARE(values(), "");
    }

    void actionsResetABreakerAndSettleDeadLetters() {
        CtlFleet fleet{1};
        fleet[0].call("inventory", 10, true);
        QCOMPARE(runYardctl("breaker checkout inventory reset -r mended -y").code, 0);
        VERIFY_CONTAINS(fleet[0].get("/v1/events").text, "reset by ann: mended");
        std::atomic<bool> refusing = true;
        const Outbox outbox = fleet[0].service->outbox(
            "mail", [&](const Message&, Call&) { return refusing ? Delivery::refused("no") : Delivery::done(); });
        const std::string id = outbox.put("a", "1").value();
        QVERIFY(outbox.put("b", "2"));
        EVENTUALLY_COMPARE(outbox.status().dead, 2);
        QCOMPARE(runYardctl("discard checkout mail -r junk -y " + toQString(id)).code, 0);
        refusing = false;
        QCOMPARE(runYardctl("replay checkout mail -r mended -y").code, 0);
        EVENTUALLY_COMPARE(outbox.status().messages, 0);
        QCOMPARE(outbox.status().delivered, 1U);
    }

    void aMistakeIsNamedWithItsExitCodeAndChangesNothing_data() {
        QTest::addColumn<QString>("answer");
        const auto row = [](const char* line, const char* answer) { QTest::newRow(line) << answer; };
        row("degarde checkout inventory", "[2] did you mean \"degrade\"?");
        row("degrade chekout inventory -r r", "[1] did you mean \"checkout\"?");
        row("degrade checkout inventroy -r r", "[1] did you mean \"inventory\"?");
        row("degrade checkout inventory", "[2] --reason is required");
        row("degrade checkout inventory -r flash sale", "[2] quote a reason that has spaces");
        row("degrade checkout inventory -r r --ttl 30", "[2] --ttl: 30 needs a unit");
        row("degrade checkout inventory -r r --dryrun", "[2] did you mean \"--dry-run\"?");
        row("degrade checkout inventory -r r --instance shop1", "[1] did you mean \"shop-1\"?");
        row("degrade checkout inventory -r r --token x", "[2] a token is never an argument");
        row("degrade checkout inventory -r r --env tset", "[1] there is no environment \"tset\"");
        row("degrade checkout payments -r r", "[1] has degradable: false");
        row("breaker checkout inventory opne -r r", "[2] did you mean \"open\"?");
        row("policy checkout inventory timout=1s -r r", "[2] did you mean \"timeout\"?");
        row("policy checkout inventory breaker.failure_rate=0.5 -r r", "[2] could mean 0.5% or 50%");
        row("route payments everyone grey=20 -r r", "[1] must add up to 100, not 20");
        row("route payments everyone gray=100 -r r", "[1] did you mean \"grey\"?");
        row("route payments grey=20 production=80 -r r", "[2] name the group");
        row("route payments vip grey=100 -r r", "[1] pinned group");
        row("degrade checkout inventory --reason --dry-run", "[2] its value is missing");
        row("policy checkout inventory -r r", "[2] there is nothing to change");
        row("policy checkout inventory timeout=2d -r r", "[1] must be from 1us to 24h");
        row("replay checkout inventory -r r", "[1] has no outbox");
        row("undo", "[1] no recent change");
    }

    void aMistakeIsNamedWithItsExitCodeAndChangesNothing() {
        QFETCH(QString, answer);
        CtlFleet fleet{1};
        const QString said = told(runYardctl(QString{QTest::currentDataTag()} + " -y"));
        VERIFY_CONTAINS(said, answer.mid(4));
        QCOMPARE(said.left(4), answer.left(4));
        QCOMPARE(fleet[0].get("/v1/audit").at("/changes"), "[]");
    }

    void aChangeThatReachedThreeOfFourIsPartlyDoneAndNamesTheFourth() {
        CtlFleet fleet{4};
        fleet[3].service.reset();
        const QString degrade = "degrade checkout inventory -r r -y";
        const Ran partly = runYardctl(degrade);
        QCOMPARE(partly.code, 3);
        VERIFY_CONTAINS(partly.output,
                        "Not done: in force on 3 of 4 instances.\n  " + fleet[3].url + ": connection refused");
        fleet[3].restart();
        const QString id = fleet[0].get("/v1/audit").at("/changes/0/id");
        VERIFY_CONTAINS(partly.output, "--id " + id);
        QCOMPARE(jsonAt(runYardctl(degrade + " --json --id " + id), "/result"), "done");
        QCOMPARE(fleet.degraded("inventory"), "1111");
        QCOMPARE(fleet[0].get("/v1/audit").at("/changes/1"), "");

        fleet.list("  - {url: 'http://127.0.0.1:1', service: another}\n");
        QCOMPARE(runYardctl("restore checkout inventory -y --id back").code, 0);
        QCOMPARE(runYardctl("undo back -y").code, 0);
    }

    void anUnknownResultIsSettledByTheSameIdWhichNeverExtendsTheExpiry() {
        CtlFleet fleet{1};
        LossyRelay relay{fleet[0].agent.listen.port};
        const QString degrade =
            QString{"degrade checkout inventory -r r -y --ttl 1h --json --agent 127.0.0.1:%1"}.arg(relay.serverPort());
        const Ran lost = runYardctl(degrade);
        QCOMPARE(QString::number(lost.code) + jsonAt(lost, "/instances/0/result"), "3unknown");
        const QString expiry = fleet[0].get("/v1/overrides").at("/overrides/0/expires_at");
        QVERIFY(!expiry.isEmpty());
        relay.losing = false;
        QCOMPARE(jsonAt(runYardctl(degrade + " --id " + jsonAt(lost, "/id")), "/instances/0/result"), "applied");
        QCOMPARE(fleet[0].get("/v1/overrides").at("/overrides/0/expires_at"), expiry);
    }

    void anEmptyValueWidensNothing() {
        const CtlFleet fleet{1};
        for (const char* option : {"--env", "--ttl", "--instance", "--agent"}) {
            QCOMPARE(
                runProgram(BIN_DIR "/yardctl", {"degrade", "checkout", "inventory", "-r", "r", "-y", option, ""}).code,
                2);
        }
        QCOMPARE(fleet.degraded("inventory"), "0");
    }

    void anIdWhoseChangeHasBeenOvertakenIsNeitherDoneNorSpread() {
        CtlFleet fleet{2};
        const QString degrade = "degrade checkout inventory -r r -y --id mine";
        QCOMPARE(runYardctl(degrade + " --instance shop-1").code, 0);
        fleet[0].send("DELETE", "/v1/overrides/degrade/inventory");
        const Ran again = runYardctl(degrade);
        VERIFY_CONTAINS(again.output, "shop-1: it had this change, which has since expired or been lifted");
        QCOMPARE(std::to_string(again.code) + fleet.degraded("inventory"), "100");
    }

    void anUndoNeverFallsOnAnotherChange() {
        CtlFleet fleet{2};
        QCOMPARE(runYardctl("degrade checkout product -r older -y").code, 0);
        QCOMPARE(runYardctl("degrade checkout inventory -r last -y --id last").code, 0);
        fleet[1].service.reset();
        VERIFY_CONTAINS(told(runYardctl("undo -y")), "[1] yardctl: your last change may be on");
        QCOMPARE(runYardctl("undo last -y --id back").code, 3);
        fleet[1].restart();
        for (int time = 0; time < 2; ++time) {
            QCOMPARE(runYardctl("undo -y --id back").code, 0);
            QCOMPARE(fleet.degraded("inventory") + fleet.degraded("product/reviews"), "0011");
        }
    }

    void whatAChangeWouldLeaveOrTakeWithItIsSaid() {
        CtlFleet fleet{2};
        QCOMPARE(runYardctl("degrade checkout product/reviews -r r -y").code, 0);
        VERIFY_CONTAINS(told(runYardctl("restore checkout product -y")),
                        "stays degraded by other overrides: degrade product/reviews");
        QCOMPARE(runYardctl("policy checkout inventory timeout=1s -r r -y --instance shop-2").code, 0);
        VERIFY_CONTAINS(runYardctl("policy checkout inventory").output, "It differs on shop-2");
        VERIFY_CONTAINS(told(runYardctl("policy checkout inventory retry=off --ttl 1m -r r -y --id new")),
                        "[1] yardctl: It takes over timeout=1s");
    }

    void anInstanceListedForTheWrongServiceIsStillChanged() {
        CtlFleet fleet{1};
        writeFile(qgetenv("SWITCHYARD_ENV").toStdString(), "agents: [{service: chekout, url: '" + fleet[0].url + "'}]");
        VERIFY_CONTAINS(runYardctl("degrade checkout inventory -r r -y").errors,
                        "is listed for chekout, but is an instance of checkout");
        QCOMPARE(fleet.degraded("inventory"), "1");
    }

    void theLaterOfTwoOperatorsIsShownTheDifference() {
        CtlFleet fleet{1};
        QProcess ann;
        ann.start(BIN_DIR "/yardctl", QProcess::splitCommand(u"policy checkout inventory timeout=1s -r mine"));
        QString asked;
        EVENTUALLY_CONTAINS(asked += ann.readAllStandardError(), "[y/N]");
        fleet[0].send("PUT", "/v1/overrides/policy/inventory", R"({"reason": "his", "policy": {"timeout": "2s"}})");
        ann.write("y\n");
        QVERIFY(ann.waitForFinished());
        QCOMPARE(ann.exitCode(), 1);
        VERIFY_CONTAINS(
            QString{ann.readAll()},
            "bob has set \"policy inventory\" to timeout=2s meanwhile: his; yours would set it to timeout=1s");
    }

    void aChangeThatCannotBeStoredIsRefusedAndCanThenBeMadeInMemory() {
        CtlFleet fleet{1};
        fleet[0].breakStore(true);
        const Ran refused = runYardctl("degrade checkout inventory -r r -y");
        QCOMPARE(refused.code, 1);
        VERIFY_CONTAINS(refused.output, "disk is full\nTo apply it there until a restart");
        VERIFY_CONTAINS(runYardctl("degrade checkout inventory -r r -y --allow-memory-only").output,
                        "shop-1: in memory only");
        VERIFY_CONTAINS(runYardctl("overrides").output, "[IN MEMORY ONLY]");
        VERIFY_CONTAINS(runYardctl("status").output, "ALARM on shop-1: a restart would lose 1 change");
    }

    void undoWalksBackThroughOnesOwnChanges() {
        CtlFleet fleet{2};
        for (const char* timeout : {"1s", "2s"}) {
            QCOMPARE(runYardctl(QString{"policy checkout inventory -r r -y timeout="} + timeout).code, 0);
        }
        const QString his = fleet[1].send("PUT", "/v1/overrides/tier/optional", R"({"reason": "his"})").at("/id");
        for (const char* timeout : {"1s", "300ms"}) {
            QCOMPARE(runYardctl("undo -y").code, 0);
            QCOMPARE(fleet[1].get("/v1/resources/inventory").at("/policy/timeout"), timeout);
        }
        QCOMPARE(fleet.degraded("product/reviews"), "01");
        QCOMPARE(runYardctl("undo -y " + his).code, 0);
        QCOMPARE(fleet.degraded("product/reviews"), "00");
        VERIFY_CONTAINS(runYardctl("events --audit").output, "policy inventory: timeout=1s → timeout=2s");
    }

    void liftingAPlaybookLiftsOnlyWhatItStillOwns() {
        CtlFleet fleet{2};
        writeFile(qEnvironmentVariable("XDG_CONFIG_HOME").toStdString() + "/switchyard/playbooks/flash-sale.yaml",
                  readFile(SOURCE_DIR "/resources/samples/flash-sale.yaml"));
        fleet[1].send("PUT", "/v1/overrides/tier/optional", R"({"reason": "earlier"})");
        VERIFY_CONTAINS(told(runYardctl("playbook apply flash-sael -y")), "did you mean \"flash-sale\"?");
        VERIFY_CONTAINS(runYardctl("playbook apply flash-sale -y").output, "It lasts for 2h.");
        QCOMPARE(fleet[0].get("/v1/resources/payments").at("/policy/limit/burst") +
                     toQString(fleet.degraded("product/reviews")),
                 "2011");
        VERIFY_CONTAINS(runYardctl("playbook").output, "flash-sale  shop-1, shop-2");
        fleet[0].send("PUT", "/v1/overrides/policy/payments", R"({"reason": "later", "policy": {"timeout": "2s"}})");
        QCOMPARE(runYardctl("playbook lift flash-sale -y").code, 0);
        const Ran left = runYardctl("overrides --json");
        QCOMPARE(
            jsonAt(left, "/overrides/0/reason") + jsonAt(left, "/overrides/1/reason") + jsonAt(left, "/overrides/2"),
            "earlierlater");
    }

    void aPlaybookThatDoesNotFitEverywhereChangesNothing() {
        CtlFleet fleet{2};
        fleet[0].call("rare", 1);
        const QString file = fleet.folder.filePath("p.yaml");
        writeFile(file.toStdString(),
                  "steps: [{service: checkout, degrade: inventory}, {service: checkout, degrade: rare}]");
        const Ran refused = runYardctl("playbook apply -y " + file);
        VERIFY_CONTAINS(refused.output, "It cannot be made on shop-2: there is no resource \"rare\"");
        QCOMPARE(std::to_string(refused.code) + fleet.degraded("inventory"), "100");
        QCOMPARE(runYardctl("playbook apply -y --force " + file).code, 3);
        QCOMPARE(fleet.degraded("inventory"), "10");
        writeFile(file.toStdString(), "steps: [{service: [checkout, absent], degrade: inventory}]");
        VERIFY_CONTAINS(told(runYardctl("playbook apply -y " + file)), "[1] yardctl: there is no service");
        QCOMPARE(runYardctl("playbook apply -y --force " + file).code, 3);
    }
};

const bool ctlChangesAdded = addSuite<CtlChangesTest>();

}  // namespace switchyard::test

#include "changes_test.moc"
