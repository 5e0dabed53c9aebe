#include <switchyard/fleet/environments/source_watch.h>

#include <switchyard/fleet/words.h>

#include <QTimer>

namespace switchyard::fleet {

SourceWatch::SourceWatch(Fleet& fleet, Background& threads, AgentEntry source, Resolver resolve,
                         Roster::IsTaken isTaken)
    : fleet_{&fleet},
      threads_{&threads},
      source_{std::move(source)},
      resolve_{std::move(resolve)},
      roster_{fleet, std::move(isTaken)} {
    fleet_->setAgent({source_.access.url}, Words::tr("looking for agents"), Health::Connecting);
    look();
}

// A file is read again rather than watched, which also follows one that is replaced, linked or on a network.
void SourceWatch::look() {
    threads_->run([source = source_, resolve = resolve_] { return discover(source, resolve); }, this,
                  [this](const std::expected<std::vector<AgentEntry>, QString>& entries) {
                      const QString& url = source_.access.url;
                      if (entries) {
                          Roster::Members members;
                          for (const AgentEntry& entry : *entries) {
                              members[entry.access.url] = {entry, url};
                          }
                          take(std::move(members));
                      }
                      roster_.forgetDeparted();
                      // The source has a row of its own only while there is something to say of it.
                      if (entries && !listed().empty()) {
                          fleet_->removeAgent(url);
                      } else {
                          fleet_->setAgent({url}, entries ? whyListsNone(url) : entries.error());
                      }
                      QTimer::singleShot(std::chrono::seconds{url.startsWith(fileSourcePrefix) ? 1 : 5}, this,
                                         &SourceWatch::look);
                  });
}

void SourceWatch::take(Roster::Members members) {
    for (auto& [url, member] : members) {
        member.entry.access.readOnly = source_.access.readOnly;
    }
    roster_.take(std::move(members), source_.access.url);
}

void SourceWatch::setReadOnly(bool readOnly) {
    source_.access.readOnly = readOnly;
    take(listed());
}

void SourceWatch::withdraw() {
    roster_.withdraw([](const QString& /*url*/) { return true; });
    fleet_->removeAgent(source_.access.url);
}

}  // namespace switchyard::fleet
