#include <switchyard/store/sqlite_store.h>

#include "store/store_contract.h"
#include "support/rest.h"

#include <SQLiteCpp/Database.h>
#include <QTemporaryDir>

#include <fstream>

namespace switchyard::test {

class SqliteStoreTest : public StoreContract {
    Q_OBJECT

private slots:
    void formatVersionOneStillOpens() {
        wipe();
        execute(readFile(SOURCE_DIR "/tests/store/overrides_v1.sql"));
        reopen();
        const Override& weights = state().overrides.at(OverrideKey::ofGroup("payments", "everyone"));
        QCOMPARE(weights.value, R"({"weights":{"grey":20,"production":80}})");
        QCOMPARE(weights.reason, "try the release");
        QVERIFY(state().overrides.at({OverrideKind::Degrade, "product/reviews"}).expiresAt);
        QCOMPARE(audit().size(), 4U);
        QCOMPARE(audit().front().steps.at(0).before.value_or(Override{}).reason, "maintenance");
    }

    void formatVersionTwoStillOpens() {
        wipe();
        execute(readFile(SOURCE_DIR "/tests/store/overrides_v2.sql"));
        reopen();
        QCOMPARE(state().overrides.size(), 2U);
        QCOMPARE(audit().size(), 5U);
        QCOMPARE(audit().front().action, (Action{ActionKind::Discard, "warehouse", "9710cb60d28ea4d588ba15b4-2"}));
        QCOMPARE(audit().front().reason, "a test order");
        QCOMPARE(state().overrides.at({OverrideKind::Degrade, "product/reviews"}),
                 (Override{"{}", "operator", "flash sale", "37456f2eda23101cca9812090c4c461f", "2",
                           WallTime{1798884216130ms}, WallTime{1798886016130ms}}));
    }

    void formatVersionThreeStillOpens() {
        wipe();
        execute(readFile(SOURCE_DIR "/tests/store/overrides_v3.sql"));
        reopen();
        const Override& policy = state().overrides.at({OverrideKind::Policy, "payments"});
        QCOMPARE(policy.playbook + " " + policy.changeId + " " + policy.value,
                 R"(flash-sale sale {"policy":{"limit":{"rate":"100/s","burst":20}}})");
        QVERIFY(policy.expiresAt);
        QCOMPARE(state().overrides.size(), 4U);
        QCOMPARE(audit().at(1).undoes, "slower");
        QCOMPARE(audit().at(1).steps.at(0).before.value_or(Override{}).reason, "订单 \"slow\"");
        QCOMPARE(audit().front().action, (Action{ActionKind::ResetBreaker, "inventory"}));
    }

    void aWriteThatFailsHalfwayStoresNothing() {
        execute(
            "CREATE TRIGGER refuse BEFORE INSERT ON overrides WHEN new.target = 'b' BEGIN SELECT raise(ABORT, 'no "
            "room'); END");
        const auto result =
            commit("1", state().revision, {{{OverrideKind::Degrade, "a"}, "{}"}, {{OverrideKind::Degrade, "b"}, "{}"}});
        QCOMPARE(result.error().cause, "no room");
        reopen();
        QVERIFY(state().overrides.empty());
        QVERIFY(audit().empty());
    }

    void aLaterFormatIsRefusedAndLeftAlone() {
        execute("PRAGMA user_version = 99");
        VERIFY_CONTAINS(thrownBy([&] { reopen(); }), "format version 99, from a later release");
        QVERIFY(damagedCopiesOf(file()).empty());
    }

    void aDamagedFileIsSetAsideWhole() {
        wipe();
        const std::string notes(5000, 'n');
        std::ofstream{file()} << notes;
        reopen();
        QCOMPARE(damagedCopiesOf(file()).size(), 1U);
        QCOMPARE(readFile(damagedCopiesOf(file()).front() / std::filesystem::path{file()}.filename()), notes);

        for (std::size_t copies = 2;
             const char* damage :
             {"UPDATE overrides SET value = '{'", "UPDATE overrides SET kind = 'x'", "DROP TABLE overrides",
              "PRAGMA user_version = 0", "PRAGMA user_version = 99999", "PRAGMA application_id = 1"}) {
            QVERIFY(commit("1", state().revision, {{{OverrideKind::Degrade, "a"}, "{}"}}));
            execute(damage);
            reopen();
            QVERIFY(state().overrides.empty());
            QCOMPARE(damagedCopiesOf(file()).size(), copies++);
        }
        wipe();
        std::ofstream{file()}.flush();
        reopen();
        QCOMPARE(damagedCopiesOf(file()).size(), 1U);
    }

private:
    std::unique_ptr<Store> open(Worker& worker) override { return openSqliteStore(file(), worker); }
    void wipe() override { ++generation_; }

    [[nodiscard]] std::string file() const { return folder_.filePath(QString::number(generation_)).toStdString(); }
    void execute(const std::string& sql) const {
        SQLite::Database{file(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE}.exec(sql);
    }

    QTemporaryDir folder_;
    int generation_ = 0;
};

const bool sqliteStoreAdded = addSuite<SqliteStoreTest>();

}  // namespace switchyard::test

#include "sqlite_store_test.moc"
