#include <switchyard/fleet/history/playback.h>

#include <switchyard/fleet/analysis/journal.h>
#include <switchyard/fleet/history/recall.h>
#include <switchyard/fleet/words.h>

namespace switchyard::fleet {

Playback::Playback(Fleet& fleet) : fleet_{&fleet}, shown_{fleet.snapshot()} {
    connect(fleet_, &Fleet::snapshotChanged, this, [this] {
        if (isLive()) {
            shown_ = fleet_->snapshot();
            emit changed();
        }
    });
    connect(fleet_, &Fleet::begun, this, [this] {
        recorded_ = incident_ ? recorded_ : Stretch{};
        // An incident that is named at the start outlasts the first environment.
        if (!incident_ || fleet_->beginnings() > 1) {
            resume();
        }
    });
    connect(&backdropTimer_, &QTimer::timeout, this, &Playback::refreshBackdrop);
}

template <class Value>
void Playback::read(std::function<Value(HistoryFile&)> job,
                    std::function<void(const std::expected<Value, QString>&)> then) {
    if (incident_) {
        incident_->read(std::move(job), this, std::move(then));
    } else {
        fleet_->readHistory(std::move(job), this, std::move(then));
    }
}

Stretch Playback::stretch() const {
    const std::int64_t end = isLive() ? shown_->second : end_;
    return {end - span_, end};
}

Stretch Playback::extent() const {
    const std::int64_t now = fleet_->snapshot()->second;
    return incident_ ? recorded_ : Stretch{recorded_.length() > 0 ? recorded_.first : now - Recorder::keptSeconds, now};
}

void Playback::setSpan(std::int64_t seconds) {
    span_ = std::clamp(seconds, shortestSpan, Recorder::keptSeconds);
    if (!isLive()) {
        centreOn(moment());
        return;
    }
    liveSpan_ = span_ = std::max<std::int64_t>(span_, chartSeconds);
    refreshBackdrop();
    emit changed();
}

void Playback::refreshBackdrop() {
    if (!isLive() || span_ == chartSeconds) {
        backdropTimer_.stop();
        fleet_->setBackdrop(nullptr);
        return;
    }
    backdropTimer_.start(std::chrono::seconds{std::clamp<std::int64_t>(span_ / chartSeconds, 5, 60)});
    if (std::exchange(refreshing_, true)) {
        return;
    }
    using BackdropPtr = std::shared_ptr<const Backdrop>;
    read<BackdropPtr>(
        [span = span_](HistoryFile& file) {
            const std::int64_t now = file.lastWatched();
            return std::make_shared<const Backdrop>(file, Stretch{now - span, now});
        },
        [this, span = span_, beginning = fleet_->beginnings()](const std::expected<BackdropPtr, QString>& backdrop) {
            refreshing_ = false;
            if (span != span_ || beginning != fleet_->beginnings() || !isLive()) {
                refreshBackdrop();
            } else if (backdrop) {
                fleet_->setBackdrop(*backdrop);
            } else {
                setSpan(chartSeconds);
                emit failed(Words::tr("The history cannot be read: %1.").arg(backdrop.error()));
            }
        });
}

void Playback::pause() {
    if (!isLive()) {
        return;
    }
    moment_ = end_ = shown_->second;
    refreshBackdrop();
    read<Stretch>([](HistoryFile& file) { return file.extent(); },
                  [this](const std::expected<Stretch, QString>& recorded) {
                      recorded_ = incident_ ? recorded_ : recorded.value_or(Stretch{});
                      emit changed();
                  });
    emit changed();
}

void Playback::resume() {
    ++wanted_;
    moment_.reset();
    if (incident_) {
        closing_.run([last = std::exchange(incident_, nullptr)] {});
        incidentFile_.clear();
        recorded_ = {};
    }
    shown_ = fleet_->snapshot();
    setSpan(liveSpan_);
}

void Playback::goTo(std::int64_t second) {
    second = std::max(second, extent().first);
    if (const Stretch shown = stretch(); second >= shown.first && second <= shown.end) {
        show(shown, second);
    } else {
        centreOn(second);
    }
}

void Playback::centreOn(std::int64_t second) { show({second - (span_ / 2), second - (span_ / 2) + span_}, second); }

void Playback::zoom(Stretch stretch) {
    const std::int64_t missing = std::max<std::int64_t>(shortestSpan - stretch.length(), 0);
    stretch = {stretch.first - (missing / 2), stretch.end + missing - (missing / 2)};
    show(stretch, stretch.contains(moment()) ? moment() : stretch.end - 1);
}

void Playback::show(Stretch stretch, std::int64_t moment) {
    const Stretch all = extent();
    span_ = std::clamp(stretch.length(), shortestSpan, Recorder::keptSeconds);
    end_ = std::clamp(stretch.end, std::min(all.first + span_, all.end), all.end);
    moment_ = std::min(moment, all.end);
    ++wanted_;
    refreshBackdrop();
    fetch();
    emit changed();
}

void Playback::fetch() {
    if (isLive() || std::exchange(fetching_, true)) {
        return;
    }
    using Past = std::pair<SnapshotPtr, Stretch>;
    read<Past>(
        [shown = stretch(), second = moment(),
         latest = incident_ ? incidentEvents_ : fleet_->snapshot()->events](HistoryFile& file) {
            Snapshot past = recall(file, shown, second);
            // A full journal may not reach back this far.
            past.events = latest->size() < Journal::capacity
                              ? latest
                              : std::make_shared<const Events>(file.eventsBefore(std::max(shown.end, second + 1)));
            return Past{std::make_shared<const Snapshot>(std::move(past)), file.extent()};
        },
        [this, asked = wanted_, source = incident_.get()](const std::expected<Past, QString>& past) {
            fetching_ = false;
            if (!isLive() && source == incident_.get()) {
                shown_ = past ? past->first : std::make_shared<const Snapshot>();
                recorded_ = past ? past->second : recorded_;
                emit changed();
            }
            if (asked != wanted_) {
                fetch();
            } else if (!past) {
                emit failed(Words::tr("The history cannot be read: %1.").arg(past.error()));
            }
        });
}

void Playback::saveIncident(const QString& file, const QString& environment) {
    constexpr std::int64_t margin = 900;
    read<Stretch>(
        [path = file.toStdString(),
         about = Incident{environment.toStdString(), stretch(), moment()}](HistoryFile& from) {
            const Stretch all = from.extent();
            const Stretch saved{alignedDown(about.shown.first - margin, Block::minute), about.shown.end + margin};
            if (all.end <= saved.first || all.first >= saved.end) {
                throw ConfigError{Words::say("nothing was recorded at that time")};
            }
            from.saveIncident(path, saved, about);
            return Stretch{std::max(saved.first, all.first), std::min(saved.end, all.end)};
        },
        [this, file](const std::expected<Stretch, QString>& saved) {
            if (saved) {
                emit incidentSaved(file, *saved);
            } else {
                emit failed(Words::tr("%1 was not saved: %2.").arg(file, saved.error()));
            }
        });
}

void Playback::openIncident(const QString& file) {
    struct Opened {
        Incident about;
        Stretch extent;
        std::shared_ptr<const Events> events;
    };
    closing_.run([last = std::exchange(opening_, std::make_shared<Historian>(file))] {});
    opening_->read<Opened>(
        [](HistoryFile& saved) {
            if (const std::optional<Incident> about = saved.incident()) {
                return Opened{*about, saved.extent(),
                              std::make_shared<const Events>(saved.eventsBefore(saved.lastWatched() + Block::minute))};
            }
            throw ConfigError{Words::say("it is not a saved incident")};
        },
        this,
        [this, file, asked = opening_.get()](const std::expected<Opened, QString>& opened) {
            if (asked != opening_.get()) {
                return;
            }
            if (!opened) {
                emit failed(Words::tr("%1 cannot be opened: %2.").arg(file, opened.error()));
                return;
            }
            closing_.run([last = std::exchange(incident_, std::move(opening_))] {});
            incidentFile_ = file;
            incidentEvents_ = opened->events;
            recorded_ = opened->extent;
            shown_ = std::make_shared<const Snapshot>();
            show(opened->about.shown, opened->about.moment);
        });
}

}  // namespace switchyard::fleet
