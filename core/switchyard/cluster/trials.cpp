#include <switchyard/cluster/trials.h>

#include <switchyard/base/text.h>
#include <switchyard/protocol/json_reading.h>
#include <switchyard/protocol/route_overrides.h>

namespace switchyard::etcd {

Trials::Trials(Surroundings surroundings, std::string instance)
    : at_{std::move(surroundings)}, instance_{std::move(instance)} {
    at_.client->worker().post([this] { attendRegularly(); });
}

ByName<double> Trials::sharesFor(const Setup& setup) {
    ByName<double> shares;
    const std::scoped_lock lock{mutex_};
    ByName<Trial> earlier = std::exchange(byRevision_, {});
    bool anyIsNew = false;
    for (const auto& [key, entry] : setup.overrides) {
        if (key.kind != OverrideKind::Route || entry.scope != Scope::Service || byRevision_.contains(entry.revision) ||
            !asksWithdrawal(entry.value)) {
            continue;
        }
        auto known = earlier.extract(entry.revision);
        anyIsNew = anyIsNew || !known;
        const Trial& trial = byRevision_[entry.revision] = known ? std::move(known.mapped()) : Trial{entry.changeId};
        if (trial.ticket > 0 || !trial.ticketFailed) {
            shares[entry.revision] = trial.ticket > 0 ? Comparison::shareOfTicket(trial.ticket) : 0;
        }
    }
    if (anyIsNew) {
        at_.client->worker().post([this] { attend(); });
    }
    return shares;
}

void Trials::exchange(std::vector<VerdictReport>& verdicts) {
    const std::scoped_lock lock{mutex_};
    for (const VerdictReport& verdict : verdicts) {
        const auto trial = byRevision_.find(verdict.revision);
        const std::string target = OverrideKey::ofGroup(verdict.route, verdict.group).target;
        if (verdict.verdict == Verdict::Worse && verdict.speaksForFleet && trial != byRevision_.end() &&
            trial->second.told.insert(target).second) {
            at_.client->worker().post(
                [this, entry = withValue(at_.keys.trial(trial->second.changeId) + "worse/" + target,
                                         std::format("on {}, {}", instance_, verdict.reason))] {
                    untold_.push_back(entry);
                    tell();
                });
        }
    }
    for (const auto& [revision, trial] : byRevision_) {
        for (const auto& [target, reason] : trial.heard) {
            const auto [route, group] = routeAndRest(target);
            verdicts.push_back({.route = route,
                                .group = group,
                                .verdict = Verdict::Worse,
                                .reason = reason,
                                .revision = revision,
                                .speaksForFleet = true});
        }
    }
}

void Trials::attendRegularly() {
    attend();
    at_.client->worker().runAt(std::chrono::steady_clock::now() + at_.client->config().checkEvery,
                               [this] { attendRegularly(); });
}

void Trials::tell() {
    std::erase_if(untold_, [this](const json::object& entry) {
        return at_.client->isReachable() && at_.client->call("kv/put", entry, electionPatience);
    });
}

void Trials::attend() {
    tell();
    std::unique_lock lock{mutex_};
    const ByName<Trial> trials = byRevision_;
    lock.unlock();
    for (const auto& [revision, trial] : trials) {
        if (trial.ticket == 0) {
            drawTicket(revision, trial.changeId);
        } else if (at_.client->isReachable()) {
            listen(revision, trial);
        }
    }
}

// etcd counts the writes to a key.
void Trials::drawTicket(const std::string& revision, const std::string& changeId) {
    json::object entry = onKey(at_.keys.trial(changeId) + "tickets");
    entry["prev_kv"] = true;
    const auto answer =
        at_.client->isReachable() ? at_.client->call("kv/put", entry, electionPatience) : std::unexpected{Failure{}};
    const std::scoped_lock lock{mutex_};
    if (const auto found = byRevision_.find(revision); found != byRevision_.end()) {
        Trial& trial = found->second;
        trial.ticketFailed = !answer;
        if (answer) {
            trial.ticket = entryFrom(wire::member(*answer, "prev_kv")).version + 1;
            trial.since = numberAt(wire::member(*answer, "header"), "revision");
        }
    }
}

void Trials::listen(const std::string& revision, const Trial& trial) {
    const std::string prefix = at_.keys.trial(trial.changeId) + "worse/";
    const auto answer = at_.client->call("kv/range", onPrefix(prefix));
    const std::scoped_lock lock{mutex_};
    const auto found = byRevision_.find(revision);
    if (!answer || found == byRevision_.end()) {
        return;
    }
    for (const Entry& entry : entriesIn(*answer)) {
        if (entry.modRevision > trial.since && entry.key.starts_with(prefix)) {
            found->second.heard[entry.key.substr(prefix.size())] = excerpt(entry.value, 500);
        }
    }
}

}  // namespace switchyard::etcd
