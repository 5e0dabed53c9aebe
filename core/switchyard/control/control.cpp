#include <switchyard/control/control.h>

#include <switchyard/control/actions.h>
#include <switchyard/control/announce.h>
#include <switchyard/control/check_change.h>
#include <switchyard/control/secrets.h>
#include <switchyard/guard/runtime.h>
#include <switchyard/protocol/codec.h>
#include <switchyard/route/pool.h>

#include <fmt/format.h>

#include <future>

namespace switchyard {
namespace {

tl::unexpected<Problem> notStored(const StoreError& error) {
    return tl::unexpected{Problem{503, "not_stored", fmt::format("the change could not be stored: {}", error.cause)}};
}

/// Of what it does, not of the conditions on which: a resend may follow a fresh look at the agent.
std::string digestOf(Change change) {
    change.force = change.dryRun = change.allowMemoryOnly = false;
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

Receipt receiptFor(const ChangeRecord& record) {
    return {.id = record.id, .revision = record.revision, .memoryOnly = record.memoryOnly, .steps = record.steps};
}

}  // namespace

Control::Control(std::string instance, Basis file, Registry& registry, Router& router, const OpenStore& openStore)
    : instance_{std::move(instance)},
      registry_{&registry},
      router_{&router},
      file_{std::move(file)},
      store_{openStore(worker_)},
      expiries_{*registry.runtime()->clock, [this] { worker_.post([this] { followTime(); }); }} {
    auto first = std::make_shared<std::promise<void>>();
    std::future<void> inForce = first->get_future();
    store_->watch([this, first = std::move(first)](const StoreState& state) mutable {
        const auto waiting = std::move(first);
        takeState(state);
        if (waiting) {
            waiting->set_value();
        }
    });
    try {
        inForce.get();
    } catch (const std::future_error&) {
        worker_.stop();
        throw ConfigError{"the stored overrides could not be put in force"};
    }
}

Control::~Control() {
    stopping_ = true;
    worker_.stop();
}

std::shared_ptr<const PublishedSetup> Control::published() const {
    const std::scoped_lock lock{publishedMutex_};
    return published_;
}

void Control::submit(Change change, std::string author, OnResult onResult) {
    worker_.post([this, job = Job{std::move(change), std::move(author), std::move(onResult)}]() mutable {
        enqueue(std::move(job));
    });
}

void Control::reload(Basis file) {
    auto task = std::make_shared<std::packaged_task<void()>>([this, file = std::move(file)]() mutable {
        file_ = std::move(file);
        putInForce();
    });
    std::future<void> inForce = task->get_future();
    worker_.post([task = std::move(task)] { (*task)(); });
    inForce.get();
}

void Control::withdraw(std::vector<VerdictReport> verdicts) {
    std::erase_if(verdicts, [](const VerdictReport& verdict) {
        return verdict.verdict != Verdict::Worse || verdict.revision.empty();
    });
    for (VerdictReport& verdict : verdicts) {
        worker_.post([this, verdict = std::move(verdict)] { withdrawOne(verdict); });
    }
}

void Control::withdrawOne(const VerdictReport& verdict) {
    const OverrideKey key = OverrideKey::ofGroup(verdict.route, verdict.group);
    const auto judged = state_.overrides.find(key);
    const GroupPolicy* group = groupOf(inForce_.policies.routes, key.target);
    if (judged == state_.overrides.end() || judged->second.revision != verdict.revision || group == nullptr ||
        !asksWithdrawal(judged->second.value)) {
        return;
    }
    const RoutePolicy& route = inForce_.policies.routes.at(verdict.route);
    enqueue({{.reason = fmt::format("{} was withdrawn, since it is worse than {}: {}", route.candidate, route.stable,
                                    verdict.reason),
              .force = true,
              .edits = {{.key = key,
                         .value = routeValue(route.withoutCandidate(group->weights)),
                         .expectedRevision = verdict.revision}},
              .allowMemoryOnly = true},
             "switchyard",
             [](const ChangeResult& /*triedAgainAtTheNextLook*/) {}});
}

std::set<std::string> Control::healthyEndpoints(const std::string& route, const std::string& pool) const {
    for (const auto& machines : router_->pools()) {
        if (machines->route() == route && machines->name() == pool) {
            return machines->healthyEndpoints();
        }
    }
    return {};
}

void Control::enqueue(Job job) {
    if (job.change.id.empty()) {
        job.change.id = randomHex(16);
    }
    job.digest = digestOf(job.change);
    jobs_.push_back(std::move(job));
    if (jobs_.size() == 1) {
        begin();
    }
}

void Control::findChange(const std::string& id, OnFound onFound) {
    store_->findChange(id, [this, onFound = std::move(onFound)](const auto& answer) {
        if (answer) {
            onFound(*answer);
        } else {
            finish(notStored(answer.error()));
        }
    });
}

void Control::begin() {
    findChange(jobs_.front().change.id, [this](const std::optional<ChangeRecord>& past) {
        const Job& job = jobs_.front();
        if (auto problem = checkInstance(job.change, instance_)) {
            finish(tl::unexpected{std::move(*problem)});
        } else if (!past) {
            job.change.undo.empty() ? checkAndCommit() : beginUndo();
        } else if (past->digest == job.digest) {
            repeat(*past);
        } else {
            finish(tl::unexpected{Problem{409, "id_reused", "this id belongs to a different change; use a new one"}});
        }
    });
}

void Control::repeat(const ChangeRecord& past) {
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

void Control::beginUndo() {
    findChange(jobs_.front().change.undo, [this](const std::optional<ChangeRecord>& past) {
        Change& change = jobs_.front().change;
        auto edits = editsToUndo(change.undo, past, unexpired(), registry_->runtime()->clock->wallNow());
        if (edits) {
            change.edits = std::move(*edits);
            checkAndCommit();
        } else {
            finish(tl::unexpected{std::move(edits.error())});
        }
    });
}

void Control::checkAndCommit() {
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
    auto problem = job.isExpiry ? std::nullopt
                                : checkChange(change, {file_.policies, unexpired(), inForce_, registry_->names(),
                                                       std::bind_front(&Control::healthyEndpoints, this)});
    if (!problem && change.action) {
        problem = checkAction(*change.action, *registry_);
    }
    if (problem) {
        finish(tl::unexpected{std::move(*problem)});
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
                  .retention = file_.retention};
    if (change.dryRun) {
        Receipt receipt = receiptFor(commit.over(unexpired(), {}));
        receipt.dryRun = true;
        finish(std::move(receipt));
        return;
    }
    store_->commit(std::move(commit), [this](const tl::expected<ChangeRecord, StoreError>& record) {
        if (record) {
            afterCommit(*record);
        } else if (record.error().kind == StoreError::Kind::NotAsExpected) {
            begin();
        } else {
            finish(notStored(record.error()));
        }
    });
}

// An action is done only once it is in the audit trail.
void Control::afterCommit(const ChangeRecord& record) {
    const std::string by = fmt::format("{}: {}", record.author, record.reason);
    if (auto problem = record.action ? performAction(*record.action, by, *registry_) : std::nullopt) {
        unperformed_.insert(record.id);
        finish(tl::unexpected{std::move(*problem)});
    } else {
        finish(receiptFor(record));
    }
}

void Control::finish(ChangeResult result) {
    const OnResult onResult = std::move(jobs_.front().onResult);
    jobs_.pop_front();
    if (!jobs_.empty()) {
        begin();
    }
    onResult(std::move(result));
}

void Control::takeState(const StoreState& state) {
    state_ = state;
    followTime();
    announceUnsaved(registry_->runtime()->events, state_);
}

Overrides Control::unexpired() const {
    Overrides overrides = state_.overrides;
    std::erase_if(overrides, [this](const auto& entry) { return expiries_.hasLapsed(entry.second); });
    return overrides;
}

void Control::putInForce() {
    Setup setup{.routes = {}, .overrides = unexpired(), .inactive = {}};
    Resolution resolution = resolve(file_.policies, setup.overrides);
    inForce_ = std::move(resolution.rules);
    registry_->apply(inForce_);
    ByName<std::string> revisions;
    for (const auto& [key, entry] : setup.overrides) {
        if (key.kind == OverrideKind::Route) {
            revisions[key.target] = entry.revision;
        }
    }
    router_->apply(inForce_.policies.routes, revisions);

    setup.routes = inForce_.policies.routes;
    setup.inactive = std::move(resolution.inactive);
    setup.fileWeights = std::move(resolution.fileWeights);
    for (const auto& [key, entry] : setup.overrides) {
        if (key.kind == OverrideKind::Policy) {
            setup.filePolicies.emplace(key.target, file_.policies.policyOf(key.target));
        }
    }
    const auto before = published();
    const auto next = std::make_shared<const PublishedSetup>(before->version + 1, std::move(setup), inForce_.policies);
    {
        const std::scoped_lock lock{publishedMutex_};
        published_ = next;
    }
    announceOverrides(registry_->runtime()->events, before->setup, next->setup,
                      std::bind_front(&Control::whyLifted, this));
}

std::string Control::whyLifted(const OverrideKey& key, const Override& entry) const {
    if (expiries_.hasLapsed(entry)) {
        return "expired";
    }
    if (jobs_.empty() || std::ranges::count(jobs_.front().change.edits, key, &Edit::key) == 0) {
        return "lifted";
    }
    const Job& job = jobs_.front();
    return fmt::format("lifted by {}{}{}", job.author, job.change.reason.empty() ? "" : ": ", job.change.reason);
}

void Control::followTime() {
    expiries_.follow(state_.overrides);
    if (const auto last = published(); last->version == 0 || last->setup.overrides != unexpired()) {
        putInForce();
    }
    // One that is under way has chosen its edits already.
    const auto isWaiting = [](const Job& job) { return job.isExpiry && job.change.edits.empty(); };
    if (expiries_.anyLapsed() && std::ranges::none_of(jobs_, isWaiting)) {
        enqueue({{.reason = "expired"}, "switchyard", [](const ChangeResult& /*triedAgainLater*/) {}, true});
    }
}

}  // namespace switchyard
