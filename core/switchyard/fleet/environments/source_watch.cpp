#include <switchyard/fleet/environments/source_watch.h>

#include <switchyard/fleet/words.h>

namespace switchyard::fleet {

SourceWatch::SourceWatch(Fleet& fleet, Background& threads, AgentEntry source, Resolver resolve, IsTaken isTaken)
    : fleet_{&fleet},
      threads_{&threads},
      source_{std::move(source)},
      resolve_{std::move(resolve)},
      isTaken_{std::move(isTaken)} {
    fleet_->setAgent({source_.access.url}, Words::tr("looking for agents"), Health::Connecting);
    look();
}

// A file is read again rather than watched, which also follows one that is replaced, linked or on a network.
void SourceWatch::look() {
    threads_->run([source = source_, resolve = resolve_] { return discover(source, resolve); }, this,
                  [this](const std::expected<std::vector<AgentEntry>, QString>& entries) {
                      const QString& url = source_.access.url;
                      if (entries) {
                          take(*entries);
                      }
                      forgetDeparted();
                      // The source has a row of its own only while there is something to say of it.
                      if (entries && !listed_.empty()) {
                          fleet_->removeAgent(url);
                      } else {
                          fleet_->setAgent({url}, entries ? whyListsNone(url) : entries.error());
                      }
                      QTimer::singleShot(std::chrono::seconds{url.startsWith(fileSourcePrefix) ? 1 : 5}, this,
                                         &SourceWatch::look);
                  });
}

void SourceWatch::take(const std::vector<AgentEntry>& entries) {
    std::map<QString, AgentAccess> earlier = std::exchange(listed_, {});
    for (const AgentEntry& entry : entries) {
        const QString& url = entry.access.url;
        if (isTaken_(url)) {
            continue;
        }
        AgentAccess& access = listed_[url] = entry.access;
        access.readOnly = source_.access.readOnly;
        if (earlier.erase(url) == 0) {
            departed_.erase(url);
            fleet_->setAgent(access);
        }
    }
    for (const auto& [url, access] : earlier) {
        if (!isTaken_(url)) {
            fleet_->setAgent({url}, Words::tr("departed: %1 no longer lists it").arg(source_.access.url),
                             Health::Departed);
            departed_.emplace(url, QDeadlineTimer{source_.forgetAfter});
        }
    }
}

void SourceWatch::setReadOnly(bool readOnly) {
    source_.access.readOnly = readOnly;
    for (auto& [url, access] : listed_) {
        access.readOnly = readOnly;
        if (!isTaken_(url)) {
            fleet_->setAgent(access);
        }
    }
}

void SourceWatch::forgetDeparted() {
    std::erase_if(departed_, [this](const auto& entry) {
        if (entry.second.hasExpired() && !isTaken_(entry.first)) {
            fleet_->removeAgent(entry.first);
        }
        return entry.second.hasExpired();
    });
}

void SourceWatch::withdraw() {
    for (const auto& [url, deadline] : departed_) {
        listed_.try_emplace(url);
    }
    for (const auto& [url, access] : std::exchange(listed_, {})) {
        if (!isTaken_(url)) {
            fleet_->removeAgent(url);
        }
    }
    departed_.clear();
    fleet_->removeAgent(source_.access.url);
}

}  // namespace switchyard::fleet
