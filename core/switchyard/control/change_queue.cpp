#include <switchyard/control/change_queue.h>

#include <switchyard/control/actions.h>
#include <switchyard/control/check_change.h>
#include <switchyard/control/secrets.h>
#include <switchyard/guard/runtime.h>
#include <switchyard/protocol/codec.h>

#include <format>

namespace switchyard {
namespace {

Problem problemOf(const StoreError& error) {
    switch (error.kind) {
    case StoreError::Kind::Unavailable:
        return {503, "etcd_unavailable",
                std::format("the change was not stored for the service by this request: {}", error.cause)};
    case StoreError::Kind::Unsettled:
        return {504, "outcome_unknown",
                std::format("the change may have been stored or not ({}); send it again with its id", error.cause)};
    case StoreError::Kind::TooLarge:
        return {413, "too_large", error.cause};
    default:
        return {503, "not_stored", std::format("the change could not be stored: {}", error.cause)};
    }
}

/// Of what it does, not of the conditions on which: a resend may follow a fresh look, or go to another instance.
std::string digestOf(Change change, Scope scope) {
    change.force = change.dryRun = change.allowMemoryOnly = false;
    change.scope.reset();
    change.instance = scope == Scope::Service ? "" : change.instance;
    for (Edit& edit : change.edits) {
        edit.expectedRevision.reset();
    }
    return sha256Hex(encodeChange(change));
}

std::vector<Edit> liftsOf(const Overrides& overrides, const Expiries& expiries) {
    std::vector<Edit> lifts;
    for (const auto& [key, entry] : overrides) {
        if (expiries.hasLapsed(entry)) {
            lifts.push_back({key});
        }
    }
    return lifts;
}

}  // namespace

ChangeQueue::ChangeQueue(Scope scope, std::string instance, std::unique_ptr<Store> store, Registry& registry,
                         Hooks hooks)
    : scope_{scope},
      instance_{std::move(instance)},
      registry_{&registry},
      hooks_{std::move(hooks)},
      store_{std::move(store)},
      expiries_{*registry.runtime()->clock, hooks_.onDue} {}

void ChangeQueue::takeState(const StoreState& state) {
    state_ = state;
    for (auto& [key, entry] : state_.overrides) {
        entry.scope = scope_;
    }
}

Receipt ChangeQueue::receiptFor(const ChangeRecord& record) const {
    return {.id = record.id,
            .revision = record.revision,
            .memoryOnly = record.memoryOnly,
            .steps = record.steps,
            .scope = scope_};
}

void ChangeQueue::enqueue(Job job) {
    if (job.change.id.empty()) {
        job.change.id = randomHex(16);
    }
    job.digest = digestOf(job.change, scope_);
    jobs_.push_back(std::move(job));
    if (jobs_.size() == 1) {
        begin();
    }
}

void ChangeQueue::findChange(const std::string& id, OnFound onFound) {
    store_->findChange(id, [this, onFound = std::move(onFound)](const auto& answer) {
        if (answer) {
            onFound(*answer);
        } else {
            fail(answer.error());
        }
    });
}

void ChangeQueue::begin() {
    findChange(jobs_.front().change.id, [this](const std::optional<ChangeRecord>& past) {
        const Job& job = jobs_.front();
        if (auto problem = checkInstance(job.change, instance_)) {
            finish(std::unexpected{std::move(*problem)});
        } else if (!past) {
            job.change.undo.empty() ? checkAndCommit() : beginUndo();
        } else if (past->digest == job.digest) {
            repeat(*past);
        } else {
            finish(std::unexpected{Problem{409, "id_reused", "this id belongs to a different change; use a new one"}});
        }
    });
}

void ChangeQueue::repeat(const ChangeRecord& past) {
    const bool dryRun = jobs_.front().change.dryRun;
    // A letter that is still there was not discarded, whatever stopped that.
    const bool stillThere =
        past.action && past.action->kind == ActionKind::Discard && !checkAction(*past.action, *registry_);
    if (!dryRun && (unperformed_.erase(past.id) > 0 || stillThere)) {
        afterCommit(past);
        return;
    }
    Receipt receipt = receiptFor(past);
    receipt.repeated = true;
    receipt.superseded = !stillHolds(past, unexpired());
    receipt.dryRun = dryRun;
    finish(std::move(receipt));
}

void ChangeQueue::beginUndo() {
    findChange(jobs_.front().change.undo, [this](const std::optional<ChangeRecord>& past) {
        Change& change = jobs_.front().change;
        auto edits = editsToUndo(change.undo, past, unexpired(), registry_->runtime()->clock->wallNow());
        if (edits) {
            change.edits = std::move(*edits);
            checkAndCommit();
        } else {
            finish(std::unexpected{std::move(edits.error())});
        }
    });
}

void ChangeQueue::checkAndCommit() {
    if (stopping_) {
        return;
    }
    Job& job = jobs_.front();
    const Change& change = job.change;
    if (job.isExpiry) {
        job.change.edits = liftsOf(state_.overrides, expiries_);
        if (change.edits.empty()) {
            finish(Receipt{});
            return;
        }
    }
    auto problem = job.isExpiry ? std::nullopt : hooks_.check(change);
    if (!problem && change.action) {
        problem = checkAction(*change.action, *registry_);
    }
    if (problem) {
        finish(std::unexpected{std::move(*problem)});
        return;
    }
    Commit commit{.record = {.id = change.id,
                             .digest = job.digest,
                             .time = registry_->runtime()->clock->wallNow(),
                             .author = job.author,
                             .reason = change.reason,
                             .action = change.action,
                             .playbook = change.playbook,
                             .undoes = change.undo},
                  .expectedRevision = state_.revision,
                  .edits = change.edits,
                  .allowMemoryOnly = change.allowMemoryOnly,
                  .retention = retention_};
    if (change.dryRun) {
        Receipt receipt = receiptFor(commit.over(unexpired(), {}));
        receipt.dryRun = true;
        finish(std::move(receipt));
        return;
    }
    store_->commit(std::move(commit), [this](const std::expected<ChangeRecord, StoreError>& record) {
        if (record) {
            afterCommit(*record);
        } else if (record.error().kind == StoreError::Kind::NotAsExpected) {
            begin();
        } else {
            fail(record.error());
        }
    });
}

// An action is done only once it is in the audit trail.
void ChangeQueue::afterCommit(const ChangeRecord& record) {
    const std::string by = std::format("{}: {}", record.author, record.reason);
    if (auto problem = record.action ? performAction(*record.action, by, *registry_) : std::nullopt) {
        unperformed_.insert(record.id);
        finish(std::unexpected{std::move(*problem)});
    } else {
        finish(receiptFor(record));
    }
}

// Those behind it would each wait as long, and might be made when their senders have long given up.
void ChangeQueue::fail(const StoreError& error) {
    Problem problem = problemOf(error);
    if (error.kind != StoreError::Kind::Unavailable && error.kind != StoreError::Kind::Unsettled) {
        finish(std::unexpected{problem});
        return;
    }
    for (const Job& job : std::exchange(jobs_, {})) {
        job.onResult(std::unexpected{problem});
        problem = problemOf({StoreError::Kind::Unavailable, error.cause});
    }
}

void ChangeQueue::finish(ChangeResult result) {
    const OnResult onResult = std::move(jobs_.front().onResult);
    jobs_.pop_front();
    if (!jobs_.empty()) {
        begin();
    }
    onResult(std::move(result));
}

Overrides ChangeQueue::followTime() {
    expiries_.follow(state_.overrides);
    return unexpired();
}

Overrides ChangeQueue::unexpired() const {
    Overrides overrides = state_.overrides;
    std::erase_if(overrides, [this](const auto& entry) { return expiries_.hasLapsed(entry.second); });
    return overrides;
}

void ChangeQueue::liftLapsed() {
    // One that is under way has chosen its edits already.
    const auto isWaiting = [](const Job& job) { return job.isExpiry && job.change.edits.empty(); };
    if (expiries_.anyLapsed() && std::ranges::none_of(jobs_, isWaiting)) {
        enqueue({{.reason = "expired"}, "switchyard", [](const ChangeResult& /*triedAgainLater*/) {}, true});
    }
}

std::string ChangeQueue::whyLifted(const OverrideKey& key, const Override& entry) const {
    if (expiries_.hasLapsed(entry)) {
        return "expired";
    }
    if (jobs_.empty() || std::ranges::count(jobs_.front().change.edits, key, &Edit::key) == 0) {
        return {};
    }
    const Job& job = jobs_.front();
    return std::format("lifted by {}{}{}", job.author, job.change.reason.empty() ? "" : ": ", job.change.reason);
}

}  // namespace switchyard
