#include <switchyard/fleet/history/recall.h>

#include <switchyard/fleet/history/frame.h>
#include <switchyard/fleet/words.h>
#include <switchyard/sqlite/query.h>

namespace switchyard::fleet {
namespace {

std::vector<Stretch> watchesIn(HistoryFile& file, Stretch stretch) {
    SQLite::Statement rows =
        sql::query(file.database(), "SELECT start, finish FROM watches WHERE finish > ? AND start < ? ORDER BY start",
                   stretch.first, stretch.end);
    std::vector<Stretch> watches;
    while (rows.executeStep()) {
        watches.push_back({std::max<std::int64_t>(rows.getColumn(0).getInt64(), 0), rows.getColumn(1).getInt64()});
    }
    return watches;
}

/// Ages what a frame tells as a time from its own second.
void passTime(Snapshot& snapshot, std::chrono::seconds time) {
    for (AgentView& agent : snapshot.agents) {
        agent.time += time;
        agent.failingFor += time;
    }
    for (ServiceView& service : snapshot.services) {
        for (ResourceView& resource : service.resources) {
            for (InstanceView& instance : resource.instances) {
                instance.breaker.age += time;
                if (auto& left = instance.breaker.untilProbe) {
                    left = std::max<Duration>(*left - time, {});
                }
            }
        }
    }
}

/// Empty if no console was recording then.
Snapshot stateAt(HistoryFile& file, std::int64_t moment) {
    Snapshot snapshot{.second = moment};
    const std::vector<Stretch> watches = watchesIn(file, {moment, moment + 1});
    if (watches.empty()) {
        return snapshot;
    }
    // Each subject has a frame in each minute.
    SQLite::Statement rows = sql::query(
        file.database(),
        "SELECT (SELECT data FROM frames WHERE second = last AND subject = name), last FROM (SELECT subject AS name, "
        "max(second) AS last FROM frames WHERE second BETWEEN ? AND ? GROUP BY subject) ORDER BY name",
        std::max(watches.back().first, moment - (2 * std::int64_t{Block::minute})), moment);
    while (rows.executeStep()) {
        Snapshot part;
        decodeFrame(uncompressed(rows.getColumn(0)), part);
        passTime(part, std::chrono::seconds{moment - rows.getColumn(1).getInt64()});
        std::ranges::move(part.agents, std::back_inserter(snapshot.agents));
        std::ranges::move(part.services, std::back_inserter(snapshot.services));
        std::ranges::move(part.routes, std::back_inserter(snapshot.routes));
    }
    return snapshot;
}

/// Keeps the names, for the charts, of a fleet whose state at this moment is not known.
void forgetState(Snapshot& snapshot) {
    const std::string why = Words::say("the console was not watching at that time");
    for (AgentView& agent : snapshot.agents) {
        agent = {.url = agent.url, .health = Health::Unwatched, .problem = why, .identity = agent.identity};
    }
    for (ServiceView& service : snapshot.services) {
        service.answering = 0;
        for (ResourceView& resource : service.resources) {
            for (InstanceView& instance : resource.instances) {
                instance = {.url = instance.url, .name = instance.name, .policy = instance.policy};
            }
            resource = {.key = resource.key,
                        .policy = resource.policy,
                        .route = resource.route,
                        .instances = resource.instances,
                        .problem = why};
        }
    }
    snapshot.routes.clear();
}

template <class Visit>
void forEachActivity(Snapshot& snapshot, const Visit& visit) {
    for (ServiceView& service : snapshot.services) {
        for (ResourceView& resource : service.resources) {
            visit(resource.activity, serviceSubject(service.name), resource.key.name);
        }
    }
    for (RouteView& route : snapshot.routes) {
        for (auto& [name, pool] : route.pools) {
            visit(pool.activity, routeSubject(route.name), name);
        }
    }
}

}  // namespace

Backdrop::Backdrop(HistoryFile& file, Stretch stretch, Use use) {
    const Stretch fine = file.extent(1);
    const Stretch coarse = file.extent(Block::minute);
    step_ = std::max<std::int64_t>((stretch.length() + chartSeconds - 1) / chartSeconds, 1);
    const bool hasOnlyMinutes = coarse.length() > 0 &&
                                (fine.length() <= 0 || coarse.first + Block::minute <= fine.first) &&
                                (fine.length() <= 0 || stretch.first < fine.first);
    if (hasOnlyMinutes || step_ > Block::minute / 2) {
        step_ = alignedDown(step_ + Block::minute - 1, Block::minute);
    }
    const std::int64_t end = alignedDown(stretch.end + step_ - 1, step_);
    stretch_ = {std::max(alignedDown(stretch.first, step_), end - (chartSeconds * step_)), end};

    if (use == Use::Figures) {
        stretch_ = {hasOnlyMinutes ? end - step_ : stretch.first, end};
        step_ = stretch_.length();
    } else {
        readTimelines(file);
    }

    std::int64_t secondsFrom = stretch_.first;
    if (step_ >= Block::minute) {
        file.forEachBlock(Block::minute, stretch_, [this](const Block& block) { add(block, stretch_.first); });
        secondsFrom = std::max(secondsFrom, coarse.end);
    }
    file.forEachBlock(1, {secondsFrom, stretch_.end}, [&](const Block& block) { add(block, secondsFrom); });
    for (auto& [name, subject] : subjects_) {
        for (const auto& [resource, tallies] : std::exchange(subject.tallies, {})) {
            std::ranges::transform(tallies, subject.covered, std::back_inserter(subject.samples[resource]), Sample::of);
        }
    }
}

void Backdrop::add(const Block& block, std::int64_t from) {
    const auto count = static_cast<std::size_t>(stretch_.length() / step_);
    Subject& subject = subjects_.try_emplace(block.subject, Subject{std::vector<int>(count)}).first->second;
    const auto forEachSlot = [&](const auto& take) {
        for (std::size_t slot = 0; slot < block.covered.size(); ++slot) {
            const std::int64_t second = block.start + (static_cast<std::int64_t>(slot) * block.step);
            if (second >= from && second < stretch_.end) {
                take(slot, static_cast<std::size_t>((second - stretch_.first) / step_));
            }
        }
    };
    forEachSlot([&](std::size_t slot, std::size_t sample) { subject.covered[sample] += block.covered[slot]; });
    for (const auto& named : block.tallies) {
        std::vector<Tally>& sums = subject.tallies.try_emplace(named.first, count).first->second;
        forEachSlot([&](std::size_t slot, std::size_t sample) { sums[sample] += named.second[slot]; });
    }
}

void Backdrop::readTimelines(HistoryFile& file) {
    const Snapshot atStart = stateAt(file, stretch_.first);
    for (const ServiceView& service : atStart.services) {
        for (const ResourceView& resource : service.resources) {
            for (const InstanceView& instance : resource.instances) {
                timelines_[{resource.key, instance.url}] = {{stretch_.first, instance.condition}};
            }
        }
    }
    // A timeline is a few hundred pixels wide, so of the changes within one it keeps the worst and the last.
    const std::int64_t grain = std::max<std::int64_t>(stretch_.length() / 300, 1);
    SQLite::Statement rows = sql::query(file.database(),
                                        "SELECT service, resource, url, second, condition FROM transitions WHERE "
                                        "second > ? AND second <= ? ORDER BY second",
                                        stretch_.first, stretch_.end);
    while (rows.executeStep()) {
        std::vector<ConditionChange>& timeline =
            timelines_[{{rows.getColumn(0).getString(), rows.getColumn(1).getString()}, rows.getColumn(2).getString()}];
        const ConditionChange change{rows.getColumn(3).getInt64(),
                                     parseEnum<Condition>(rows.getColumn(4).getText()).value_or(Condition::NoData)};
        if (timeline.size() >= 2 && timeline[timeline.size() - 2].second / grain == change.second / grain) {
            Condition& worst = timeline[timeline.size() - 2].condition;
            worst = std::max(worst, timeline.back().condition);
            timeline.pop_back();
        }
        timeline.push_back(change);
    }
    const std::vector<Stretch> watches = watchesIn(file, {stretch_.first, stretch_.end + 1});
    for (std::size_t index = 0; index + 1 < watches.size(); ++index) {
        gaps_.push_back({watches[index].end, watches[index + 1].first});
    }
    if (!watches.empty() && watches.back().end < stretch_.end - step_) {
        gaps_.push_back({watches.back().end, stretch_.end});
    }
}

void Backdrop::fill(Activity& activity, const std::string& subject, const std::string& name) const {
    activity.endSecond = stretch_.end;
    activity.step = static_cast<int>(step_);
    activity.samples.assign(static_cast<std::size_t>(stretch_.length() / step_), Sample{});
    const auto found = subjects_.find(subject);
    if (found == subjects_.end()) {
        return;
    }
    if (const auto samples = found->second.samples.find(name); samples != found->second.samples.end()) {
        activity.samples = samples->second;
    } else {
        std::ranges::transform(found->second.covered, activity.samples.begin(),
                               [](int seconds) { return Sample{.seconds = seconds}; });
    }
}

void Backdrop::layUnder(Snapshot& snapshot) const {
    forEachActivity(snapshot, std::bind_front(&Backdrop::fill, this));
    for (ServiceView& service : snapshot.services) {
        for (ResourceView& resource : service.resources) {
            for (InstanceView& instance : resource.instances) {
                const auto found = timelines_.find({resource.key, instance.url});
                instance.timeline = found == timelines_.end() ? std::vector<ConditionChange>{} : found->second;
            }
        }
    }
    snapshot.gaps = gaps_;
}

void Backdrop::setRecent(Snapshot& snapshot) const {
    forEachActivity(snapshot, [this](Activity& activity, const std::string& subject, const std::string& name) {
        fill(activity, subject, name);
        activity.recent = activity.samples.front();
    });
}

Snapshot recall(HistoryFile& file, Stretch stretch, std::int64_t moment) {
    Snapshot snapshot = stateAt(file, moment);
    if (snapshot.services.empty()) {
        const std::vector<Stretch> watches = watchesIn(file, {stretch.first, stretch.end + Block::minute + 10});
        if (!watches.empty() && !std::ranges::any_of(watches, [=](Stretch watch) { return watch.contains(moment); })) {
            // A few seconds in, since agents do not all answer at once.
            snapshot = stateAt(file, std::min(watches.front().first + 5, watches.front().end - 1));
            snapshot.second = moment;
            forgetState(snapshot);
        }
    }

    Backdrop{file, {moment - recentSeconds, moment}, Backdrop::Use::Figures}.setRecent(snapshot);
    Backdrop{file, stretch}.layUnder(snapshot);

    return snapshot;
}

}  // namespace switchyard::fleet
