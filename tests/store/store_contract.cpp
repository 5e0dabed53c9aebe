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

tl::expected<std::string, StoreError> StoreContract::commit(const std::string& id, const std::string& expected,
                                                            std::vector<Commit::Write> writes) {
    return await<std::string>([&](const auto& answer) {
        store_->commit({id, "digest of " + id, expected, "oncall", "because", WallTime{1000ms}, std::move(writes)},
                       answer);
    });
}

std::vector<AuditRow> StoreContract::audit() {
    return await<std::vector<AuditRow>>([&](const auto& answer) { store_->readAudit(100, answer); }).value();
}

void StoreContract::init() {
    wipe();
    reopen();
}

void StoreContract::cleanup() {
    worker_.reset();
    store_.reset();
    state_ = {};
}

void StoreContract::aCommitIsWatchedBeforeItIsAnsweredAndSurvivesReopening() {
    const std::string revision = commit("1", state().revision, {{keyA(), "{}", WallTime{5000ms}}}).value();
    const Overrides expected{{keyA(), {"{}", "oncall", "because", "1", revision, WallTime{1000ms}, WallTime{5000ms}}}};
    QCOMPARE(state().overrides, expected);
    reopen();
    QCOMPARE(state().overrides, expected);
    const auto find = [&](const char* id) {
        return await<std::optional<PastChange>>([&](const auto& answer) { store_->findChange(id, answer); }).value();
    };
    QCOMPARE(find("1").value_or(PastChange{}).digest, "digest of 1");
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
    const std::vector<AuditRow> rows = audit();
    QVERIFY(state().overrides.empty());
    QCOMPARE(rows.size(), 2U);
    QCOMPARE(rows[0].changeId + " " + rows[0].author + " " + rows[0].reason, "2 oncall because");
    QCOMPARE(rows[0].before, R"({"state":"open"})");
    QCOMPARE(rows[0].before, rows[1].after);
    QVERIFY(!rows[0].after && !rows[1].before);
}

}  // namespace switchyard::test
