#include <switchyard/outbox/write_behind.h>

#include "outbox/outbox_rig.h"
#include "support/rest.h"

#include <SQLiteCpp/Database.h>

#include <fstream>

namespace switchyard::test {
namespace {

void execute(const OutboxRig& rig, const std::string& sql) {
    SQLite::Database{rig.file(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, 5000}.exec(sql);
}

/// Leaves that many messages in the file, each with a key of its own.
void fill(OutboxRig& rig, int messages) {
    rig.answerWith(Delivery::unavailable());
    const Outbox outbox = rig.open();
    for (int key = 0; key < messages; ++key) {
        std::ignore = outbox.putAsync(std::to_string(key), std::string(100, 'x'));
    }
}

}  // namespace

class OutboxFileTest : public QObject {
    Q_OBJECT

private slots:
    void formatVersionOneStillOpens() {
        OutboxRig rig;
        execute(rig, readFile(SOURCE_DIR "/tests/outbox/outbox_v1.sql"));
        const Outbox outbox = rig.open();
        QTRY_COMPARE(outbox.status().messages, 2);
        QCOMPARE(rig.received("order-1"), "cancel refund");
        const DeadLetter letter = outbox.status().deadLetters.at(0);
        QCOMPARE(letter.error, "status 422");
        QVERIFY(outbox.replay(letter.id));
        QTRY_COMPARE(rig.received("订单-2"), "bad next");
    }

    void aDamagedFileIsLeftAloneAndEveryMessageIsRefused() {
        for (const std::size_t offset : {0U, 3U * 4096}) {
            OutboxRig rig;
            fill(rig, 200);
            std::fstream{rig.file(), std::ios::in | std::ios::out}.seekp(static_cast<std::streamoff>(offset))
                << std::string(64, '\xee');
            const std::string before = readFile(rig.file());
            rig.answerWith(Delivery::done());
            WriteBehind writes{rig.open(), [](const Message&) { QFAIL("a refused write reached the cache"); }};
            QCOMPARE(writes.write("new", "").error().kind, OutboxError::Kind::Damaged);
            VERIFY_CONTAINS(writes.outbox().status().problem, "outbox.db is damaged");
            VERIFY_CONTAINS(rig.events().back(), "the outbox refuses messages");
            writes.outbox().close(never);
            QVERIFY(readFile(rig.file()) == before);
        }
    }

    void aMessageWhoseBytesHaveChangedIsNeverDelivered() {
        OutboxRig rig;
        fill(rig, 2);
        execute(rig, "UPDATE messages SET payload = 'other' WHERE seq = 1");
        rig.answerWith(Delivery::done());
        const Outbox outbox = rig.open();
        QTRY_VERIFY(outbox.status().dead == 1 && outbox.status().messages == 1);
        VERIFY_CONTAINS(outbox.status().deadLetters.at(0).error, "checksum");
        QCOMPARE(rig.received("0"), "");
    }

    void aFileDeletedWhileOpenAcceptsNothingMore() {
        OutboxRig rig;
        const Outbox outbox = rig.open();
        std::filesystem::remove(rig.file());
        VERIFY_CONTAINS(outbox.put("k", "").error().message, "has been deleted or replaced");
    }

    void aWriteThatFailsIsRefusedWithItsCauseAndTheOutboxRecovers() {
        OutboxRig rig;
        fill(rig, 1);
        execute(rig,
                "CREATE TRIGGER no_insert BEFORE INSERT ON messages BEGIN SELECT raise(ABORT, 'no room'); END;"
                "CREATE TRIGGER no_delete BEFORE DELETE ON messages BEGIN SELECT raise(ABORT, 'no room'); END");
        rig.answerWith(Delivery::done());
        const Outbox outbox = rig.open();
        QTRY_COMPARE(outbox.status().problem, "its file cannot be used: no room");
        QCOMPARE(outbox.put("0", "lost").error().kind, OutboxError::Kind::NotStored);
        execute(rig, "DROP TRIGGER no_insert; DROP TRIGGER no_delete");
        QVERIFY(outbox.put("0", "kept"));
        QVERIFY(rig.until([&] { return outbox.status().messages == 0; }));
        QCOMPARE(rig.received("0"), std::string(100, 'x') + "kept");
        QCOMPARE(outbox.status().problem, "");
    }

    void withNoRoomForItsReserveItRefusesMessagesButStillEmpties() {
        OutboxRig rig;
        fill(rig, 5);
        std::filesystem::remove(rig.file() + ".reserve");
        std::filesystem::create_directory(rig.file() + ".reserve");
        rig.answerWith(Delivery::done());
        const Outbox outbox = rig.open();
        QCOMPARE(outbox.put("k", "").error().kind, OutboxError::Kind::NotStored);
        QTRY_COMPARE(outbox.status().messages, 0);
        VERIFY_CONTAINS(outbox.status().problem, "cannot be used");
    }

    void itsFilesAreForItsUserAlone() {
        OutboxRig rig;
        const Outbox outbox = rig.open();
        QVERIFY(outbox.put("k", "a secret"));
        using std::filesystem::perms;
        for (const char* suffix : {"", "-wal", "-shm"}) {
            QCOMPARE(std::filesystem::status(rig.file() + suffix).permissions(),
                     perms::owner_read | perms::owner_write);
        }
    }

    void aFileInUseOrFromALaterReleaseIsRefusedAtTheStart() {
        OutboxRig rig;
        const Sink sink = [](const Message&, Call&) { return Delivery::done(); };
        {
            const Outbox outbox = rig.open();
            VERIFY_CONTAINS(thrownBy([&] { const Outbox second{rig.file(), rig.registry.guard("other"), sink}; }),
                            "in use by another outbox");
            VERIFY_CONTAINS(thrownBy([&] { const Outbox second{rig.file() + "2", rig.guard, sink}; }),
                            "has an outbox already");
        }
        execute(rig, "PRAGMA user_version = 99");
        VERIFY_CONTAINS(thrownBy([&] { std::ignore = rig.open(); }), "from a later release");
    }
};

const bool outboxFileAdded = addSuite<OutboxFileTest>();

}  // namespace switchyard::test

#include "outbox_file_test.moc"
