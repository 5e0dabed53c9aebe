#include <switchyard/fleet/poll/poller.h>

#include <switchyard/fleet/history/historian.h>
#include <switchyard/fleet/history/recall.h>
#include <switchyard/protocol/codec.h>

namespace switchyard::fleet {

using namespace std::chrono_literals;

Poller::Poller(std::chrono::seconds history, std::function<void(SnapshotPtr)> publish,
               std::shared_ptr<Historian> historian)
    : publish_{std::move(publish)}, historian_{std::move(historian)}, client_{new AgentClient{history, this}} {
    publishing_->setSingleShot(true);
    connect(publishing_, &QTimer::timeout, this, &Poller::publish);
    publishing_->start(20ms);
}

Poller::~Poller() { flush(); }

void Poller::publish() {
    Snapshot snapshot = state_.snapshot();
    snapshot.events = journal_.events();
    if (historian_ && unrecorded_ && unrecorded_->second < snapshot.second) {
        const bool blockIsWhole = (snapshot.second - 2) / Block::seconds > (blocksTakenAt_ - 2) / Block::seconds;
        blocksTakenAt_ = blockIsWhole ? snapshot.second : blocksTakenAt_;
        historian_->record(
            {unrecorded_, blockIsWhole ? state_.takeBlocks() : std::vector<Block>{}, journal_.takeUnsaved()});
    }
    SnapshotPtr shown = unrecorded_ = std::make_shared<const Snapshot>(std::move(snapshot));
    if (backdrop_) {
        const auto longer = std::make_shared<Snapshot>(*unrecorded_);
        backdrop_->layUnder(*longer);
        shown = longer;
    }
    publish_(shown);
    publishWithin(1500ms);
}

void Poller::flush() {
    if (historian_) {
        if (unrecorded_) {
            historian_->record({unrecorded_});
        }
        unrecorded_ = std::make_shared<const Snapshot>(state_.snapshot());
        historian_->record({unrecorded_, state_.takeBlocks(), journal_.takeUnsaved()});
    }
}

void Poller::publishWithin(std::chrono::milliseconds delay) {
    if (!publishing_->isActive() || publishing_->remainingTimeAsDuration() > delay) {
        publishing_->start(delay);
    }
}

void Poller::setAgent(const AgentAccess& access, const std::string& excuse, Health excused) {
    Watch& watch = *(watches_[access.url] = std::make_unique<Watch>());
    watch.access = access;
    watch.polled = excuse.empty();
    state_.add(access.url.toStdString());
    if (watch.polled) {
        poll(watch);
    } else {
        takeProblem(access.url.toStdString(), excuse, excused);
    }
    publishWithin(20ms);
}

void Poller::removeAgent(const QString& url) {
    watches_.erase(url);
    state_.remove(url.toStdString());
    publishWithin(20ms);
}

void Poller::focusOn(const QString& url) {
    state_.focusOn(url.toStdString());
    // A poll with no cursor brings its last minute.
    if (const auto found = watches_.find(url); found != watches_.end() && found->second->polled) {
        setAgent(AgentAccess{found->second->access}, {});
    }
    publishWithin(100ms);
}

void Poller::setBackdrop(std::shared_ptr<const Backdrop> backdrop) {
    if (std::exchange(backdrop_, std::move(backdrop)) != backdrop_) {
        publishWithin(0ms);
    }
}

void Poller::restoreEvents(const Events& events) {
    journal_.restore(events);
    publishWithin(100ms);
}

AgentAccess Poller::accessTo(const QString& url) const {
    const auto found = watches_.find(url);
    return found == watches_.end() ? AgentAccess{url} : found->second->access;
}

void Poller::poll(Watch& watch) {
    // All agents answer in the middle of a second, so that their figures describe the same moment.
    const Duration wait = 1100ms - ((clock_->sinceEpoch(clock_->now()) + 600ms) % 1s);
    client_->poll(watch.access, watch.cursor, std::chrono::ceil<std::chrono::milliseconds>(wait), &watch,
                  [this, &watch](std::expected<Status, std::string> status) {
                      std::chrono::milliseconds pause = 1s;
                      if (status) {
                          pause = take(watch, std::move(*status));
                      } else {
                          takeProblem(watch.access.url.toStdString(), std::move(status.error()), Health::Failing);
                          publishWithin(100ms);
                      }
                      QTimer::singleShot(pause, &watch, [this, &watch] { poll(watch); });
                  });
}

std::chrono::milliseconds Poller::take(Watch& watch, Status status) {
    const std::string url = watch.access.url.toStdString();
    const AgentView& agent = *state_.agentAt(url);
    const bool wasLost = agent.health != Health::Live && !agent.identity.boot.empty();
    const bool missedSome = status.continuity != Continuity::Continued;
    // One snapshot is to cover a second's replies, and those of a large fleet take longer to come in.
    const auto gathering =
        std::clamp<std::chrono::milliseconds>(std::chrono::milliseconds{state_.agentCount() / 2}, 150ms, 700ms);
    publishWithin(status.events.empty() && !status.setup ? gathering : 20ms);
    watch.cursor = status.cursor;
    const std::vector<Event> events = std::move(status.events);
    if (!state_.takeStatus(url, std::move(status))) {
        watch.cursor.clear();
        return 5s;
    }
    if (historian_) {
        if (wasLost) {
            journal_.takeHealth(agent, clock_->wallNow());
        }
        const bool audited = journal_.takeEvents(agent, events);
        watch.audit = missedSome ? Audit::Unread : std::min(watch.audit, audited ? Audit::Behind : Audit::Current);
        readAudit(watch);
        readServiceAudit(watch, agent);
    }
    // This bounds the rate of polls even where events never stop.
    return 20ms;
}

void Poller::takeProblem(const std::string& url, std::string problem, Health health) {
    const AgentView& agent = *state_.agentAt(url);
    const bool isNews = agent.health != health && !agent.identity.boot.empty();
    state_.takeProblem(url, std::move(problem), health);
    if (historian_ && isNews) {
        journal_.takeHealth(agent, clock_->wallNow());
    }
}

void Poller::readServiceAudit(const Watch& watch, const AgentView& agent) {
    const std::optional<ClusterStatus>& cluster = agent.setup->cluster;
    if (!cluster || !cluster->inSync) {
        return;
    }
    ServiceTrail& trail = trails_[{cluster->id, agent.identity.service}];
    if (trail.readAt.contains(cluster->revision) || std::exchange(trail.reading, true)) {
        return;
    }
    const std::size_t limit = trail.readAt.empty() ? 200 : 10;
    client_->read(watch.access, QString{"/v1/audit?scope=service&limit=%1"}.arg(limit), this,
                  [this, &trail, agent, limit,
                   revision = cluster->revision](const std::expected<std::string, std::string>& text) {
                      trail.reading = false;
                      try {
                          const bool mayBeMore =
                              journal_.takeAudit(agent, decodeAudit(text.value_or(""))) == limit && limit < 200;
                          trail.readAt.insert(revision);
                          if (mayBeMore || trail.readAt.size() > 1000) {
                              trail.readAt.clear();
                          }
                          publishWithin(50ms);
                      } catch (const InvalidValue&) {
                          trail.readAt.clear();
                      }
                  });
}

void Poller::readAudit(Watch& watch) {
    if (watch.audit == Audit::Current || std::exchange(watch.readingAudit, true)) {
        return;
    }
    const std::size_t limit = std::exchange(watch.audit, Audit::Current) == Audit::Unread ? 200 : 10;
    client_->read(watch.access, QString{"/v1/audit?scope=instance&limit=%1"}.arg(limit), &watch,
                  [this, &watch, limit](const std::expected<std::string, std::string>& text) {
                      watch.readingAudit = false;
                      try {
                          const AgentView& agent = *state_.agentAt(watch.access.url.toStdString());
                          // With a full page of news, there may be more.
                          if (journal_.takeAudit(agent, decodeAudit(text.value_or(""))) == limit && limit < 200) {
                              watch.audit = Audit::Unread;
                          }
                          publishWithin(50ms);
                      } catch (const InvalidValue&) {
                          watch.audit = Audit::Unread;
                      }
                  });
}

}  // namespace switchyard::fleet
