#pragma once

#include <switchyard/base/worker.h>
#include <switchyard/store/store.h>

#include "support/suite.h"

#include <future>

namespace switchyard::test {

/// What every store must do. A backend's suite derives from this and says how to open one.
class StoreContract : public QObject {
    Q_OBJECT

protected:
    /// On the same data as the last time, until `wipe`.
    virtual std::unique_ptr<Store> open(Worker& worker) = 0;
    virtual void wipe() = 0;

    void reopen();
    std::expected<std::string, StoreError> commit(const std::string& id, const std::string& expected,
                                                  std::vector<Edit> edits);
    std::vector<ChangeRecord> audit(const AuditPage& page = {});
    [[nodiscard]] const StoreState& state() const { return state_; }

    /// For the commits that follow.
    Commit terms;

private slots:
    void init();
    void cleanup();
    void aCommitIsWatchedBeforeItIsAnsweredAndSurvivesReopening();
    void aCommitOnAStaleRevisionOrAUsedIdChangesNothing();
    void onlyTheKeysWrittenGetANewRevision();
    void theAuditTrailHasWhoWhyBeforeAndAfter();
    void theAuditTrailIsReadInPages();
    void oldChangesAreDroppedUnlessTheirOverrideIsStillStored();

private:
    template <class Value>
    std::expected<Value, StoreError> await(const std::function<void(Store::Answer<Value>)>& start) {
        const auto answer = std::make_shared<std::promise<std::expected<Value, StoreError>>>();
        start([answer](std::expected<Value, StoreError> result) { answer->set_value(std::move(result)); });
        return answer->get_future().get();
    }

    std::unique_ptr<Store> store_;
    std::unique_ptr<Worker> worker_;
    StoreState state_;
};

}  // namespace switchyard::test
