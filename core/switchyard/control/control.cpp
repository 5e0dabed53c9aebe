#include <switchyard/control/control.h>

#include <switchyard/control/actions.h>
#include <switchyard/control/check_change.h>
#include <switchyard/control/secrets.h>
#include <switchyard/guard/runtime.h>
#include <switchyard/protocol/codec.h>

#include <fmt/format.h>

#include <future>

namespace switchyard {
namespace {

tl::unexpected<Problem> notStored(const StoreError& error) {
    return tl::unexpected{Problem{503, "not_stored", fmt::format("the change could not be stored: {}", error.cause)}};
}

}  // namespace

Control::Control(std::string instance, Policies file, Registry& registry, Router& router, const OpenStore& openStore)
    : instance_{std::move(instance)},
      file_{std::move(file)},
      registry_{&registry},
      router_{&router},
      store_{openStore(worker_)},
      timers_{registry.runtime()->clock->makeScheduler()} {
    auto first = std::make_shared<std::promise<void>>();
    const std::future<void> inForce = first->get_future();
    store_->watch([this, first = std::move(first)](const StoreState& state) mutable {
        const auto waiting = std::move(first);
        takeState(state);
        if (waiting) {
            waiting->set_value();
        }
    });
    inForce.wait();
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
    if (change.id.empty()) {
        change.id = randomHex(16);
    }
    std::string digest = sha256Hex(encodeChange(change));
    worker_.post(
        [this, job = Job{std::move(change), std::move(author), std::move(digest), std::move(onResult)}]() mutable {
            jobs_.push_back(std::move(job));
            if (jobs_.size() == 1) {
                begin();
            }
        });
}

void Control::begin() {
    store_->findChange(jobs_.front().change.id, [this](tl::expected<std::optional<PastChange>, StoreError> answer) {
        if (!answer) {
            finish(notStored(answer.error()));
            return;
        }
        const Job& job = jobs_.front();
        const std::optional<PastChange>& past = *answer;
        if (!past) {
            checkAndCommit();
        } else if (past->digest == job.digest) {
            finish(Receipt{job.change.id, past->revision, true});
        } else {
            finish(tl::unexpected{Problem{409, "id_reused", "this id belongs to a different change; use a new one"}});
        }
    });
}

void Control::checkAndCommit() {
    if (stopping_) {
        return;
    }
    const Job& job = jobs_.front();
    auto problem = checkChange(job.change, {instance_, file_, state_.overrides, inForce_, registry_->names()});
    if (!problem && job.change.action) {
        problem = checkAction(*job.change.action, *registry_);
    }
    if (problem) {
        finish(tl::unexpected{std::move(*problem)});
        return;
    }
    const WallTime now = registry_->runtime()->clock->wallNow();
    Commit commit{job.change.id, job.digest, state_.revision, job.author, job.change.reason, now};
    commit.action = job.change.action;
    for (const Edit& edit : job.change.edits) {
        const auto expiry =
            edit.ttl ? std::optional{now + std::chrono::ceil<std::chrono::milliseconds>(*edit.ttl)} : std::nullopt;
        commit.writes.push_back({edit.key, edit.value, expiry});
    }
    store_->commit(std::move(commit), [this](tl::expected<std::string, StoreError> revision) {
        if (revision) {
            afterCommit(*revision);
        } else if (revision.error().kind == StoreError::Kind::NotAsExpected) {
            begin();
        } else {
            finish(notStored(revision.error()));
        }
    });
}

// An action is done only once it is in the audit trail.
void Control::afterCommit(const std::string& revision) {
    const Job& job = jobs_.front();
    const std::string by = fmt::format("{}: {}", job.author, job.change.reason);
    if (auto problem = job.change.action ? performAction(*job.change.action, by, *registry_) : std::nullopt) {
        finish(tl::unexpected{std::move(*problem)});
    } else {
        finish(Receipt{job.change.id, revision, false});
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
    const StoreState before = std::exchange(state_, state);
    const auto isStored = [](const StoreState& in, const OverrideKey& key, const std::string& revision) {
        const auto found = in.overrides.find(key);
        return found != in.overrides.end() && found->second.revision == revision;
    };
    std::erase_if(lapsed_, [&](const auto& entry) { return !isStored(state_, entry.first, entry.second); });
    const WallTime now = registry_->runtime()->clock->wallNow();
    for (const auto& [key, entry] : state_.overrides) {
        if (entry.expiresAt && !isStored(before, key, entry.revision)) {
            // From here on the expiry is in monotonic time, so a step of the wall clock does not move it.
            scheduleExpiry(key, entry.revision, *entry.expiresAt - now);
            if (*entry.expiresAt <= now) {
                lapsed_.emplace(key, entry.revision);
            }
        }
    }
    putInForce();
}

void Control::putInForce() {
    Overrides overrides = state_.overrides;
    for (const auto& [key, revision] : lapsed_) {
        overrides.erase(key);
    }
    Resolution resolution = resolve(file_, overrides);
    inForce_ = std::move(resolution.rules);
    registry_->apply(inForce_);
    router_->apply(inForce_.policies.routes);

    const auto before = published();
    auto next = std::make_shared<const PublishedSetup>(
        before->version + 1, Setup{inForce_.policies.routes, std::move(overrides), std::move(resolution.inactive),
                                   std::move(resolution.fileWeights)});
    {
        const std::scoped_lock lock{publishedMutex_};
        published_ = std::move(next);
    }
    announce(before->setup.overrides, before->setup.inactive);
}

void Control::announce(const Overrides& before, const InactiveOverrides& inactiveBefore) {
    EventLog& events = registry_->runtime()->events;
    const auto current = published();
    const Setup& setup = current->setup;
    for (const auto& [key, entry] : setup.overrides) {
        if (const auto misfit = setup.inactive.find(key); misfit != setup.inactive.end()) {
            if (!inactiveBefore.contains(key)) {
                events.append(
                    {.subject = key.target,
                     .message = fmt::format("the {} override is not in force: {}", nameOf(key.kind), misfit->second)});
            }
        } else if (const auto old = before.find(key); old == before.end() || old->second.revision != entry.revision) {
            events.append({.kind = EventKind::Override,
                           .subject = key.target,
                           .state = "set",
                           .message = fmt::format("{} override set{} by {}: {}", nameOf(key.kind),
                                                  describeValue(entry.value), entry.author, entry.reason)});
        }
    }
    for (const auto& [key, entry] : before) {
        if (!setup.overrides.contains(key)) {
            const bool expired = lapsed_.contains({key, entry.revision});
            const bool ownChange =
                !jobs_.empty() && std::ranges::count(jobs_.front().change.edits, key, &Edit::key) > 0;
            const std::string by =
                ownChange ? fmt::format(" by {}{}{}", jobs_.front().author,
                                        jobs_.front().change.reason.empty() ? "" : ": ", jobs_.front().change.reason)
                          : "";
            events.append(
                {.kind = EventKind::Override,
                 .subject = key.target,
                 .state = "lifted",
                 .message = fmt::format("{} override {}", nameOf(key.kind), expired ? "expired" : "lifted" + by)});
        }
    }
}

void Control::scheduleExpiry(const OverrideKey& key, const std::string& revision, Duration delay) {
    timers_->runAt(registry_->runtime()->clock->now() + delay,
                   [this, key, revision] { worker_.post([this, key, revision] { expire(key, revision); }); });
}

void Control::expire(const OverrideKey& key, const std::string& revision) {
    const auto found = state_.overrides.find(key);
    if (found == state_.overrides.end() || found->second.revision != revision) {
        return;
    }
    if (lapsed_.emplace(key, revision).second) {
        putInForce();
    }
    submit({.reason = "expired", .edits = {{.key = key, .expectedRevision = revision}}}, "switchyard",
           [this, key, revision](const ChangeResult& result) {
               if (!result) {
                   scheduleExpiry(key, revision, std::chrono::seconds{5});
               }
           });
}

}  // namespace switchyard
