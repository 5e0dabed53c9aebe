#include <switchyard/fleet/environments/agent_book.h>

#include <switchyard/fleet/environments/environment_edit.h>
#include <switchyard/fleet/environments/keychain.h>

#include <switchyard/fleet/words.h>

#include <QCryptographicHash>
#include <QFileInfo>

namespace switchyard::fleet {
namespace {

/// One for each file or, for agents that are in none, for each set of them.
QString historyNameOf(const EnvironmentFile& environment) {
    QString identity = environment.file.isEmpty() ? "" : QFileInfo{environment.file}.absoluteFilePath();
    for (const AgentEntry& entry : environment.file.isEmpty() ? environment.agents : std::vector<AgentEntry>{}) {
        identity += entry.access.url + " ";
    }
    const QByteArray digest = QCryptographicHash::hash(identity.toUtf8(), QCryptographicHash::Sha256).toHex().left(12);
    return QString{"%1-%2.history"}.arg(environment.name.isEmpty() ? "agents" : environment.name.left(40), digest);
}

}  // namespace

AgentBook::AgentBook(Fleet& fleet, QString savedFile, QString historyFolder, Resolver resolve)
    : fleet_{&fleet},
      savedFile_{std::move(savedFile)},
      historyFolder_{std::move(historyFolder)},
      resolve_{std::move(resolve)},
      environment_{.file = savedFile_} {
    watchPeers();
}

void AgentBook::watchPeers() {
    peers_ =
        std::make_unique<PeerWatch>(*fleet_, std::bind_front(&AgentBook::seedAt, this), [this](const QString& url) {
            return entries_.contains(url) || std::ranges::any_of(sources_, [&](const auto& source) {
                       return source.second->listed().contains(url);
                   });
        });
}

std::optional<Seed> AgentBook::seedAt(const QString& url) const {
    if (const auto given = entries_.find(url); given != entries_.end()) {
        Seed seed{given->second, url, {}};
        seed.entry.access.readOnly = environment_.isReadOnly(seed.entry);
        return seed;
    }
    for (const auto& [origin, source] : sources_) {
        if (const auto member = source->listed().find(url); member != source->listed().end()) {
            return Seed{member->second.entry, origin, {}};
        }
    }
    return std::nullopt;
}

void AgentBook::open(const QString& nameOrPath, const Done& done) {
    const auto load = [nameOrPath, saved = savedFile_]() -> std::expected<EnvironmentFile, QString> {
        try {
            return nameOrPath.isEmpty() ? loadSavedAgents(saved) : loadEnvironment(nameOrPath);
        } catch (const ConfigError& error) {
            return std::unexpected{QString{error.what()}};
        }
    };
    disk_.run(load, this, [this, done, nameOrPath](const std::expected<EnvironmentFile, QString>& loaded) {
        if (loaded) {
            use(*loaded);
        } else {
            const bool isFirst = fleet_->beginnings() == 0;
            if (isFirst && nameOrPath.isEmpty()) {
                use(environment_);
            }
            emit troubled(loaded.error());
            if (isFirst && !nameOrPath.isEmpty()) {
                open({}, done);
                return;
            }
        }
        if (done) {
            done(loaded ? "" : loaded.error());
        }
    });
}

QString AgentBook::absolute(const QString& file) { return file.isEmpty() ? "" : QFileInfo{file}.absoluteFilePath(); }

void AgentBook::use(EnvironmentFile environment) {
    era_ = std::make_unique<QObject>();
    sources_.clear();
    entries_.clear();
    watchPeers();
    environment_ = std::move(environment);
    if (const auto look = unsavedLooks_.find(absolute(environment_.file)); look != unsavedLooks_.end()) {
        environment_.look = look->second;
    }
    if (!environment_.name.isEmpty() && !visited_.contains(absolute(environment_.file))) {
        visited_ << absolute(environment_.file);
    }
    fleet_->begin(historyFolder_ + "/" + historyNameOf(environment_));
    for (AgentEntry entry : environment_.agents) {
        if (entry.access.token.isEmpty() &&
            (entry.tokenVariable != AgentEntry{}.tokenVariable || absolute(environment_.file) == variableIsFor_)) {
            entry.access.token = environment_.tokenFromVariable(entry);
        }
        enter(std::move(entry));
    }
    emit changed();
}

void AgentBook::create(const QString& name, const Look& look, QObject* context, const Done& done) {
    disk_.run([name, look] { return createEnvironment(name, look); }, context,
              [this, done](const std::expected<QString, QString>& file) {
                  if (file) {
                      open(*file);
                  }
                  done(file ? "" : file.error());
              });
}

void AgentBook::setLook(const Look& look, QObject* context, const Done& done) {
    const bool switches = std::exchange(environment_.look, look).readOnly != look.readOnly;
    for (auto& [url, entry] : entries_) {
        entry.access.readOnly = environment_.isReadOnly(entry);
        if (const auto source = sources_.find(url); switches && source != sources_.end()) {
            source->second->setReadOnly(entry.access.readOnly);
        } else if (switches && !entry.access.token.isEmpty()) {
            start(url);
        }
    }
    peers_->review();
    emit changed();
    const QString file = absolute(environment_.file);
    unsavedLooks_[file] = look;
    disk_.run([file, look] { return file.isEmpty() ? "" : saveLook(file, look); }, this,
              [this, file, done, alive = QPointer{context}](const QString& problem) {
                  if (problem.isEmpty()) {
                      unsavedLooks_.erase(file);
                  }
                  if (alive) {
                      done(problem);
                  }
              });
}

void AgentBook::watch(const AgentAccess& access) {
    const auto known = entries_.find(access.url);
    AgentEntry entry = known == entries_.end() ? environment_.common : known->second;
    entry.access = access;
    enter(std::move(entry));
}

void AgentBook::enter(AgentEntry entry) {
    const QString url = entry.access.url;
    QByteArray& known = givenTokens_[keychainKey(url)];
    known = entry.access.token.isEmpty() ? known : entry.access.token;
    entry.access.token = known;
    entries_[url] = std::move(entry);
    if (!known.isEmpty()) {
        start(url);
        return;
    }
    start(url, tr("waiting for the keychain"));
    keychain::read(keychainKey(url), era_.get(), [this, url](const std::expected<QByteArray, QString>& token) {
        const auto waiting = entries_.find(url);
        if (waiting != entries_.end() && waiting->second.access.token.isEmpty()) {
            waiting->second.access.token = token.value_or(QByteArray{});
            start(url, token ? "" : tr("no token: %1").arg(token.error()));
        }
    });
}

void AgentBook::start(const QString& url, const QString& excuse) {
    AgentEntry entry = entries_.at(url);
    entry.access.readOnly = environment_.isReadOnly(entry);
    stop(url);
    if (!isSource(url) || !excuse.isEmpty()) {
        fleet_->setAgent(entry.access, excuse);
        return;
    }
    const auto isTaken = [this, url](const QString& address) {
        return entries_.contains(address) || std::ranges::any_of(sources_, [&](const auto& other) {
                   // What this source has dropped, etcd may still list.
                   const bool lists = other.second->listed().contains(address);
                   return other.first != url ? lists : !lists && other.second->has(address) && peers_->lists(address);
               });
    };
    sources_.emplace(url, std::make_unique<SourceWatch>(*fleet_, lookups_, entry, resolve_, isTaken));
}

void AgentBook::stop(const QString& url) {
    if (const auto source = sources_.extract(url)) {
        source.mapped()->withdraw();
    }
}

void AgentBook::add(const AgentAccess& access, QObject* context, const Done& done) {
    const bool onlyNewToken = std::ranges::any_of(environment_.agents, [&](const AgentEntry& entry) {
        return entry.access.url == access.url && entry.access.passage == access.passage;
    });
    watch(access);
    peers_->review();
    const QString file = environment_.file;
    const bool needsNoSave = file.isEmpty() || (onlyNewToken && !isSavedByConsole(file));
    disk_.run([=] { return needsNoSave ? "" : saveEntry(file, access.url, access); }, context, done);
}

void AgentBook::remove(const QString& url) {
    entries_.erase(url);
    givenTokens_.erase(keychainKey(url));
    stop(url);
    fleet_->removeAgent(url);
    peers_->review();
    keychain::erase(keychainKey(url), QCoreApplication::instance(), [](const auto& /*nothingToDo*/) {});
    disk_.run([file = environment_.file, url] { return file.isEmpty() ? "" : saveEntry(file, url, std::nullopt); },
              this, [this](const QString& problem) { emit troubled(problem); });
}

QString AgentBook::entryOf(const QString& url) const {
    const auto source = std::ranges::find_if(sources_, [&](const auto& entry) { return entry.second->has(url); });
    const QString origin = source == sources_.end() ? peers_->originOf(url) : source->first;
    return origin.isEmpty() || entries_.contains(url) ? url : origin;
}

AgentAccess AgentBook::accessTo(const QString& url) const {
    const auto known = entries_.find(url);
    const AgentAccess& access = (known == entries_.end() ? environment_.common : known->second).access;
    return {url, access.passage, {}, access.readOnly};
}

void AgentBook::test(const AgentAccess& access, QObject* context, const AgentClient::OnStatus& onStatus) {
    if (!isSource(access.url)) {
        fleet_->test(access, context, onStatus);
        return;
    }
    const auto tryFirst = [this, context, onStatus,
                           url = access.url](const std::expected<std::vector<AgentEntry>, QString>& entries) {
        if (!entries || entries->empty()) {
            onStatus(std::unexpected{(entries ? whyListsNone(url) : entries.error()).toStdString()});
            return;
        }
        // Some may be down, so a few are asked. The first success counts, or else the last failure.
        const std::span some = std::span{*entries}.first(std::min<std::size_t>(entries->size(), 5));
        const auto awaited = std::make_shared<std::ptrdiff_t>(std::ssize(some));
        for (const AgentEntry& entry : some) {
            fleet_->test(entry.access, context, [awaited, onStatus](std::expected<Status, std::string> status) {
                --*awaited;
                if (*awaited == 0 || (*awaited > 0 && status)) {
                    *awaited = 0;
                    onStatus(std::move(status));
                }
            });
        }
    };
    lookups_.run([source = AgentEntry{access}, resolve = resolve_] { return discover(source, resolve); }, context,
                 tryFirst);
}

}  // namespace switchyard::fleet
