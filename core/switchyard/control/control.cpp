#include <switchyard/control/control.h>

#include <switchyard/control/announce.h>
#include <switchyard/control/check_change.h>
#include <switchyard/guard/runtime.h>
#include <switchyard/route/pool.h>

#include <format>
#include <future>

namespace switchyard {
namespace {

constexpr std::string_view needsEtcd = "this agent has no cluster.etcd, so it has only overrides of its own";

}  // namespace

Control::Control(const std::string& instance, Basis file, Registry& registry, Router& router, const Stores& stores)
    : registry_{&registry},
      router_{&router},
      clusterId_{stores.clusterId},
      file_{std::move(file)},
      statesAwaited_{stores.ofService ? 2 : 1},
      own_{makeQueue(Scope::Instance, instance, stores.ofInstance)},
      shared_{stores.ofService ? makeQueue(Scope::Service, instance, stores.ofService) : nullptr} {
    awaitFirstState(*own_);
    if (shared_) {
        awaitFirstState(*shared_);
    }
}

std::unique_ptr<ChangeQueue> Control::makeQueue(Scope scope, const std::string& instance, const OpenStore& open) {
    auto queue = std::make_unique<ChangeQueue>(scope, instance, open(worker_), *registry_,
                                               ChangeQueue::Hooks{std::bind_front(&Control::check, this, scope),
                                                                  [this] { worker_.post([this] { followTime(); }); }});
    queue->setRetention(file_.retention);
    return queue;
}

void Control::awaitFirstState(ChangeQueue& queue) {
    auto first = std::make_shared<std::promise<void>>();
    std::future<void> taken = first->get_future();
    queue.store().watch([this, &queue, first = std::move(first)](const StoreState& state) mutable {
        const auto waiting = std::move(first);
        statesAwaited_ -= waiting ? 1 : 0;
        queue.takeState(state);
        followTime();
        (&queue == own_.get() ? announceUnsaved : announceSync)(registry_->runtime()->events, state);
        if (waiting) {
            waiting->set_value();
        }
    });
    try {
        taken.get();
    } catch (const std::future_error&) {
        worker_.stop();
        throw ConfigError{"the stored overrides could not be put in force"};
    }
}

Control::~Control() {
    own_->stop();
    if (shared_) {
        shared_->stop();
    }
    worker_.stop();
}

std::shared_ptr<const PublishedSetup> Control::published() const {
    const std::scoped_lock lock{publishedMutex_};
    return published_;
}

void Control::submit(Change change, std::string author, OnResult onResult) {
    worker_.post([this, job = ChangeQueue::Job{std::move(change), std::move(author), std::move(onResult)}]() mutable {
        if (job.change.action || job.change.scope.value_or(usualScope()) == Scope::Instance) {
            own_->enqueue(std::move(job));
            return;
        }
        if (!shared_) {
            job.onResult(std::unexpected{Problem{422, "no_cluster", std::string{needsEtcd}}});
            return;
        }
        job.onResult = [this, answer = std::move(job.onResult)](ChangeResult result) {
            if (result) {
                noteWhatStopsIt(*result);
            }
            answer(std::move(result));
        };
        shared_->enqueue(std::move(job));
    });
}

void Control::noteWhatStopsIt(Receipt& receipt) const {
    const auto present = published();
    for (const Step& step : receipt.steps) {
        const Override* own = present->setup.find(step.key, Scope::Instance);
        receipt.masked = receipt.masked || (own != nullptr && (step.after || own->value != exemptValue));
        if (const auto misfit = present->setup.inactive.find(step.key);
            own == nullptr && misfit != present->setup.inactive.end() && (receipt.repeated || !receipt.dryRun)) {
            receipt.inactive = misfit->second;
        }
    }
}

void Control::readAudit(std::optional<Scope> scope, AuditPage page, Store::Answer<std::vector<ChangeRecord>> answer) {
    const Scope chosen = scope.value_or(usualScope());
    if (chosen == Scope::Service && !shared_) {
        throw InvalidValue{{"scope"}, std::string{needsEtcd}};
    }
    (chosen == Scope::Service ? shared_ : own_)
        ->store()
        .readAudit(std::move(page),
                   [chosen, answer = std::move(answer)](std::expected<std::vector<ChangeRecord>, StoreError> records) {
                       for (ChangeRecord& record : records ? std::span{*records} : std::span<ChangeRecord>{}) {
                           record.scope = chosen;
                       }
                       answer(std::move(records));
                   });
}

void Control::reload(Basis file) {
    auto task = std::make_shared<std::packaged_task<void()>>([this, file = std::move(file)]() mutable {
        file_ = std::move(file);
        own_->setRetention(file_.retention);
        if (shared_) {
            shared_->setRetention(file_.retention);
        }
        putInForce(static_cast<const Layers&>(published()->setup));
    });
    std::future<void> inForce = task->get_future();
    worker_.post([task = std::move(task)] { (*task)(); });
    inForce.get();
}

// A change to the service is judged without this instance's own overrides, since any instance may be asked to make it.
std::optional<Problem> Control::check(Scope scope, const Change& change) const {
    const Overrides ofService = shared_ ? shared_->unexpired() : Overrides{};
    const bool isShared = scope == Scope::Service;
    if (auto problem = checkExemptions(change, shared_ && !isShared)) {
        return problem;
    }
    return checkChange(change, {.file = file_.policies,
                                .overrides = isShared ? ofService : own_->unexpired(),
                                .beneath = isShared ? Overrides{} : ofService,
                                .inForce = isShared ? resolve(file_.policies, ofService).rules : inForce_,
                                .resources = registry_->names(),
                                .healthyEndpoints = std::bind_front(&Control::healthyEndpoints, this),
                                .hasRedis = registry_->runtime()->fleetLimits.hasFleet()});
}

void Control::withdraw(std::vector<VerdictReport> verdicts) {
    std::erase_if(verdicts, [](const VerdictReport& verdict) {
        return verdict.verdict != Verdict::Worse || verdict.revision.empty();
    });
    for (VerdictReport& verdict : verdicts) {
        worker_.post([this, verdict = std::move(verdict)] {
            withdrawOne(verdict, verdict.speaksForFleet ? Scope::Service : Scope::Instance);
        });
    }
}

void Control::withdrawOne(const VerdictReport& verdict, Scope scope) {
    const OverrideKey key = OverrideKey::ofGroup(verdict.route, verdict.group);
    const auto present = published();
    const auto judged = present->setup.overrides.find(key);
    const GroupPolicy* group = groupOf(inForce_.policies.routes, key.target);
    if (judged == present->setup.overrides.end() || judged->second.revision != verdict.revision || group == nullptr ||
        !asksWithdrawal(judged->second.value) || !withdrawing_.insert(key.target).second) {
        return;
    }
    const RoutePolicy& route = inForce_.policies.routes.at(verdict.route);
    // Without etcd it still protects its own callers. Any other failure is tried again at the next look.
    const auto afterwards = [this, verdict, scope, target = key.target](const ChangeResult& result) {
        withdrawing_.erase(target);
        if (scope == Scope::Service && !result && result.error().status >= 500) {
            withdrawOne(verdict, Scope::Instance);
        }
    };
    (scope == Scope::Service ? shared_ : own_)
        ->enqueue({{.reason = std::format("{} was withdrawn, since it is worse than {}: {}", route.candidate,
                                          route.stable, verdict.reason),
                    .force = true,
                    .edits = {{.key = key,
                               .value = routeValue(route.withoutCandidate(group->weights)),
                               .expectedRevision = judged->second.scope == scope ? verdict.revision : ""}},
                    .allowMemoryOnly = true},
                   "switchyard",
                   afterwards});
}

std::set<std::string> Control::healthyEndpoints(const std::string& route, const std::string& pool) const {
    for (const auto& machines : router_->pools()) {
        if (machines->route() == route && machines->name() == pool) {
            return machines->healthyEndpoints();
        }
    }
    return {};
}

std::optional<ClusterStatus> Control::clusterStatus() const {
    return shared_
               ? std::optional{ClusterStatus{clusterId_, shared_->state().revision, shared_->state().outOfSync.empty()}}
               : std::nullopt;
}

void Control::putInForce(Layers layers) {
    Setup setup;
    static_cast<Layers&>(setup) = std::move(layers);
    setup.cluster = clusterStatus();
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
    if (entry.scope == Scope::Service && published()->setup.exemptions.contains(key)) {
        return "set aside on this instance";
    }
    const std::string why = (entry.scope == Scope::Service ? shared_ : own_)->whyLifted(key, entry);
    return why.empty() ? "lifted" : why;
}

void Control::followTime() {
    if (statesAwaited_ > 0) {
        return;
    }
    Layers layers = Layers::of(shared_ ? shared_->followTime() : Overrides{}, own_->followTime());
    if (const auto last = published(); last->version == 0 || layers != static_cast<const Layers&>(last->setup) ||
                                       clusterStatus() != last->setup.cluster) {
        putInForce(std::move(layers));
    }
    own_->liftLapsed();
    // Every instance sees it lapse at once, and one is enough to record that.
    if (shared_ && shared_->anyLapsed() && shared_->state().outOfSync.empty() &&
        !std::exchange(expiryIsPlanned_, true)) {
        const std::chrono::milliseconds pause{registry_->runtime()->random.upTo(3000)};
        worker_.runAt(std::chrono::steady_clock::now() + pause, [this] {
            expiryIsPlanned_ = false;
            shared_->liftLapsed();
        });
    }
}

}  // namespace switchyard
