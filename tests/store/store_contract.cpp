#include "store/store_contract.h"

namespace switchyard::test {
namespace {

OverrideKey keyA() { return {OverrideKind::Degrade, "订单/'; DROP TABLE audit; --"}; }
OverrideKey keyB() { return {OverrideKind::Breaker, "b"}; }

}  // namespace

void StoreContract::reopen() {
    cleanup();
    worker_ = std::make_unique<Worker>("test-store");
    store_ = open(*worker_);
    store_->watch([this](const StoreState& state) { state_ = state; });
    audit();
}

std::expected<std::string, StoreError> StoreContract::commit(const std::string& id, const std::string& expected,
                                                             std::vector<Edit> edits) {
    Commit commit = terms;
    commit.record.id = id;
    commit.record.digest = "digest of " + id;
    commit.expectedRevision = expected;
    commit.edits = std::move(edits);
    return await<ChangeRecord>([&](const auto& answer) { store_->commit(commit, answer); })
        .transform([](const ChangeRecord& record) { return record.revision; });
}

std::vector<ChangeRecord> StoreContract::audit(const AuditPage& page) {
    return await<std::vector<ChangeRecord>>([&](const auto& answer) { store_->readAudit(page, answer); }).value();
}

void StoreContract::init() {
    terms = {.record = {.time = WallTime{1000ms}, .author = "oncall", .reason = "because"}};
    wipe();
    reopen();
}

void StoreContract::cleanup() {
    if (worker_) {
        worker_->stop();
    }
    store_.reset();
    worker_.reset();
    state_ = {};
}

void StoreContract::aCommitIsWatchedBeforeItIsAnsweredAndSurvivesReopening() {
    const std::string revision = commit("1", state().revision, {{keyA(), "{}", 4s}}).value();
    const Overrides expected{{keyA(), {"{}", "oncall", "because", "1", revision, WallTime{1000ms}, WallTime{5000ms}}}};
    QCOMPARE(state().overrides, expected);
    reopen();
    QCOMPARE(state().overrides, expected);
    const auto find = [&](const char* id) {
        return await<std::optional<ChangeRecord>>([&](const auto& answer) { store_->findChange(id, answer); }).value();
    };
    QCOMPARE(find("1").value_or(ChangeRecord{}).digest, "digest of 1");
    QVERIFY(!find("2"));
}

void StoreContract::aCommitOnAStaleRevisionOrAUsedIdChangesNothing() {
    const std::string stale = state().revision;
    QVERIFY(commit("1", stale, {{keyA(), "{}"}}));
    QCOMPARE(commit("2", stale, {{keyB(), "{}"}}).error().kind, StoreError::Kind::NotAsExpected);
    QCOMPARE(commit("1", state().revision, {{keyB(), "{}"}}).error().kind, StoreError::Kind::NotAsExpected);
    QCOMPARE(state().overrides.size(), 1U);
    QCOMPARE(audit().size(), 1U);
}

void StoreContract::onlyTheKeysWrittenGetANewRevision() {
    const std::string first = commit("1", state().revision, {{keyA(), "{}"}, {keyB(), "{}"}}).value();
    const std::string second = commit("2", first, {{keyB(), "{}"}}).value();
    QVERIFY(first != second);
    QCOMPARE(state().overrides.at(keyA()).revision, first);
    QCOMPARE(state().overrides.at(keyB()).revision, second);
}

void StoreContract::theAuditTrailHasWhoWhyBeforeAndAfter() {
    QVERIFY(commit("1", state().revision, {{keyB(), R"({"state":"open"})"}}));
    QVERIFY(commit("2", state().revision, {{keyB(), std::nullopt}}));
    reopen();
    const std::vector<ChangeRecord> rows = audit();
    QVERIFY(state().overrides.empty());
    QCOMPARE(rows.size(), 2U);
    QCOMPARE(rows[0].id + " " + rows[0].author + " " + rows[0].reason, "2 oncall because");
    QCOMPARE(rows[0].steps.at(0).before.value_or(Override{}).value, R"({"state":"open"})");
    QCOMPARE(rows[0].steps.at(0).before, rows[1].steps.at(0).after);
    QVERIFY(!rows[0].steps.at(0).after && !rows[1].steps.at(0).before);
}

void StoreContract::theAuditTrailIsReadInPages() {
    for (const char* id : {"1", "2", "3"}) {
        QVERIFY(commit(id, state().revision, {{keyA(), "{}"}}));
    }
    const std::vector<ChangeRecord> first = audit({.most = 2});
    QCOMPARE(first.size(), 2U);
    const std::vector<ChangeRecord> rest = audit({.most = 2, .before = first.back().revision});
    QCOMPARE(rest.size(), 1U);
    QCOMPARE(first[0].id + first[1].id + rest[0].id, "321");
}

void StoreContract::oldChangesAreDroppedUnlessTheirOverrideIsStillStored() {
    const auto ids = [this] {
        std::string all;
        for (const ChangeRecord& record : audit()) {
            all += record.id;
        }
        return all;
    };
    terms.retention = {.keep = 24h, .maxChanges = 3};
    QVERIFY(commit("a", state().revision, {{keyA(), "{}"}}));
    for (const char* id : {"1", "2", "3", "4", "5"}) {
        QVERIFY(commit(id, state().revision, {{keyB(), "{}"}}));
    }
    QCOMPARE(ids(), "543a");
    terms.record.time += 25h;
    QVERIFY(commit("6", state().revision, {{keyB(), std::nullopt}}));
    reopen();
    QCOMPARE(ids(), "6a");
    QCOMPARE(audit().front().steps.at(0).before.value_or(Override{}).changeId, "5");
    QCOMPARE(state().overrides.at(keyA()).reason, "because");
}

}  // namespace switchyard::test
