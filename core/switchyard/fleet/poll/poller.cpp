#include <switchyard/fleet/poll/poller.h>

namespace switchyard::fleet {

using namespace std::chrono_literals;

Poller::Poller(std::chrono::seconds history, std::function<void(SnapshotPtr)> publish)
    : client_{new AgentClient{history, this}} {
    publishing_->setSingleShot(true);
    connect(publishing_, &QTimer::timeout, this, [this, publish = std::move(publish)] {
        publish(std::make_shared<const Snapshot>(state_.snapshot()));
        publishWithin(1500ms);
    });
}

void Poller::publishWithin(std::chrono::milliseconds delay) {
    if (!publishing_->isActive() || publishing_->remainingTimeAsDuration() > delay) {
        publishing_->start(delay);
    }
}

void Poller::setAgent(const AgentAccess& access, const std::string& excuse) {
    Watch& watch = *(watches_[access.url] = std::make_unique<Watch>());
    watch.access = access;
    state_.add(access.url.toStdString());
    if (excuse.empty()) {
        poll(watch);
    } else {
        state_.takeProblem(access.url.toStdString(), excuse);
    }
    publishWithin(20ms);
}

void Poller::removeAgent(const QString& url) {
    watches_.erase(url);
    state_.remove(url.toStdString());
    publishWithin(20ms);
}

AgentAccess Poller::accessTo(const QString& url) const {
    const auto found = watches_.find(url);
    return found == watches_.end() ? AgentAccess{url} : found->second->access;
}

void Poller::poll(Watch& watch) {
    // All agents answer in the middle of a second, so that their figures describe the same moment.
    const Duration wait = 1100ms - ((clock_->sinceEpoch(clock_->now()) + 600ms) % 1s);
    client_->poll(watch.access, watch.cursor, std::chrono::ceil<std::chrono::milliseconds>(wait), &watch,
                  [this, &watch](tl::expected<Status, std::string> status) {
                      const std::string url = watch.access.url.toStdString();
                      // The pause bounds the rate of polls even where events never stop.
                      auto pause = 20ms;
                      if (status) {
                          publishWithin(status->events.empty() && !status->setup ? 150ms : 20ms);
                          watch.cursor = status->cursor;
                          if (!state_.takeStatus(url, std::move(*status))) {
                              watch.cursor.clear();
                              pause = 5s;
                          }
                      } else {
                          state_.takeProblem(url, std::move(status.error()));
                          publishWithin(100ms);
                          pause = 1s;
                      }
                      QTimer::singleShot(pause, &watch, [this, &watch] { poll(watch); });
                  });
}

}  // namespace switchyard::fleet
