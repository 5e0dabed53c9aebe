#pragma once

#include <switchyard/fleet/poll/fleet.h>

#include <QTimer>

namespace switchyard::fleet {

/// Chooses what the window shows: the live fleet, a moment of its history, or a saved incident. Polling goes on
/// meanwhile. The fleet must outlive it.
class Playback : public QObject {
    Q_OBJECT

public:
    static constexpr std::int64_t shortestSpan = 10;

    explicit Playback(Fleet& fleet);

    /// Never null. It may lag a moment behind what was asked for.
    [[nodiscard]] const SnapshotPtr& snapshot() const { return shown_; }
    [[nodiscard]] bool isLive() const { return !moment_; }
    /// The second whose state is shown, and the stretch on the charts.
    [[nodiscard]] std::int64_t moment() const { return moment_.value_or(shown_->second); }
    [[nodiscard]] Stretch stretch() const;
    [[nodiscard]] std::int64_t span() const { return span_; }
    /// All that can be gone back to.
    [[nodiscard]] Stretch extent() const;
    /// Empty unless one is open.
    [[nodiscard]] const QString& incidentFile() const { return incidentFile_; }

    void setSpan(std::int64_t seconds);
    void pause();
    /// Also closes an incident.
    void resume();
    /// The charts move only if they do not show that second already.
    void goTo(std::int64_t second);
    /// With that second in the middle of the charts.
    void centreOn(std::int64_t second);
    void zoom(Stretch stretch);

    /// What is on the charts, and a quarter of an hour each side.
    void saveIncident(const QString& file, const QString& environment);
    void openIncident(const QString& file);

signals:
    void changed();
    void failed(const QString& problem);
    void incidentSaved(const QString& file, switchyard::fleet::Stretch stretch);

private:
    template <class Value>
    void read(std::function<Value(HistoryFile&)> job, std::function<void(const std::expected<Value, QString>&)> then);
    void show(Stretch stretch, std::int64_t moment);
    void fetch();
    void refreshBackdrop();

    Fleet* fleet_;
    SnapshotPtr shown_;
    std::int64_t span_ = chartSeconds;
    /// To go back to after a zoom.
    std::int64_t liveSpan_ = chartSeconds;
    std::optional<std::int64_t> moment_;
    std::int64_t end_ = 0;
    Stretch recorded_;
    QString incidentFile_;
    std::shared_ptr<Historian> incident_;
    std::shared_ptr<const Events> incidentEvents_;
    std::shared_ptr<Historian> opening_;
    /// Counts requests, so that only the answer to the last is shown, and only one is worked on.
    std::uint64_t wanted_ = 0;
    bool fetching_ = false;
    bool refreshing_ = false;
    QTimer backdropTimer_;
    /// An incident's historian may be busy, and is not waited for on this thread.
    Background closing_;
};

}  // namespace switchyard::fleet
