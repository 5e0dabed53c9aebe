#include <switchyard/cluster/etcd_store.h>

#include "store/store_contract.h"
#include "support/rest.h"
#include "support/servers.h"

namespace switchyard::test {

class EtcdStoreTest : public StoreContract {
    Q_OBJECT

private slots:
    void initTestCase() { etcd_ = std::make_unique<Etcd>(); }
    void cleanupTestCase() {
        client_.reset();
        etcd_.reset();
    }

    void formatVersionOneStillOpens() {
        const json::value stored = parseJson(readFile(SOURCE_DIR "/tests/cluster/etcd_v1.json"));
        config_.prefix = "/switchyard";
        for (const auto& entry : stored.as_object()) {
            const json::value& value = entry.value();
            etcd_->control(
                {"put", entry.key_c_str(), toQString(value.is_string() ? value.as_string().c_str() : toText(value))});
        }
        reopen();
        QCOMPARE(state().overrides.at(OverrideKey::ofGroup("payments", "everyone")).reason, "try the release");
        QCOMPARE(audit().at(0).digest, "0123abcd");
        QCOMPARE(commit("first", state().revision, {}).error().kind, StoreError::Kind::NotAsExpected);
        QVERIFY(commit("second", state().revision, {{{OverrideKind::Degrade, "a"}, "{}"}}));
        VERIFY_CONTAINS(etcd_->control({"get", "/switchyard/services/shop/state"}), "a_later_kind");
    }

    void aLaterFormatIsLeftAlone() {
        const QString root = toQString(config_.prefix) + "/services/shop/";
        etcd_->control({"put", root + "state", "{\"format\": 2}"});
        etcd_->control({"put", root + "head", "s9"});
        QCOMPARE(commit("1", state().revision, {{{OverrideKind::Degrade, "a"}, "{}"}}).has_value(), false);
        VERIFY_CONTAINS(state().outOfSync, "a later version of Switchyard wrote it");
        QCOMPARE(etcd_->control({"get", "--print-value-only", root + "head"}), "s9");
    }

    void aThousandEditsAreOneCommitAndTooMuchIsRefused() {
        const auto edits = [](const std::string& name) {
            std::vector<Edit> all(1000, {{OverrideKind::Degrade, name}, "{}"});
            for (int index = 0; Edit& edit : all) {
                edit.key.target += std::to_string(index++);
            }
            return all;
        };
        QVERIFY(commit("1", state().revision, edits("a")));
        QCOMPARE(commit("2", state().revision, edits(std::string(190, 'b'))).error().kind, StoreError::Kind::TooLarge);
        reopen();
        QCOMPARE(state().overrides.size(), 1000U);
    }

    void aLongTrailIsReadWholeAcrossTheGapThatRetentionLeaves() {
        terms.retention.maxChanges = 40;
        for (int number = 1; number <= 70; ++number) {
            QVERIFY(commit(std::to_string(number), state().revision,
                           {{{OverrideKind::Degrade, number == 1 ? "a" : "b"}, "{}"}}));
        }
        const std::vector<ChangeRecord> records = audit();
        QCOMPARE(records.size(), 41U);
        QCOMPARE(records[0].id + " " + records[39].id + " " + records[40].id, "70 31 1");
        QVERIFY(state().lost.empty());
    }

private:
    std::unique_ptr<Store> open(Worker& worker) override {
        client_ = std::make_unique<etcd::Client>(config_);
        return etcd::openStore(
            {client_.get(), {config_.prefix, "shop"}, &directory_, environment_.clock.get(), &events_}, worker);
    }
    void wipe() override { config_ = etcd_->freshFleet().etcd.value_or(EtcdConfig{}); }

    std::unique_ptr<Etcd> etcd_;
    EtcdConfig config_;
    QTemporaryDir folder_;
    StateDirectory directory_{folder_.path().toStdString()};
    Environment environment_;
    EventLog events_{environment_};
    std::unique_ptr<etcd::Client> client_;
};

const bool etcdStoreAdded = addSuite<EtcdStoreTest>();

}  // namespace switchyard::test

#include "etcd_store_test.moc"
