#pragma once

#include "ui/models/filter.h"
#include "ui/models/preferences.h"

#include <switchyard/fleet/changes/change_plan.h>
#include <switchyard/fleet/environments/agent_book.h>
#include <switchyard/fleet/history/playback.h>

#include <QAction>
#include <QDialog>

namespace switchyard::ui {

/// What the window works with. All of it must outlive the window.
struct Desk {
    fleet::Fleet& fleet;
    fleet::AgentBook& book;
    fleet::Playback& playback;
    Preferences& preferences;

    /// Why nothing may be changed now. Empty if it may.
    [[nodiscard]] QString whyLocked() const;
};

/// One page of the window. It reads snapshots, and asks for changes without making them. Its actions are the window's
/// Act menu.
class Page : public QWidget {
    Q_OBJECT

public:
    explicit Page(const Desk& desk) : desk_{desk} {}

    /// Called only while the page is showing.
    void present(const Filter& filter);
    /// Empty if it has nothing to filter.
    [[nodiscard]] virtual QString filterHint() const { return {}; }

signals:
    /// The form that it came from, if any, comes back should the operator think better of it.
    void changeRequested(const switchyard::fleet::ChangePlan& plan, QDialog* form = nullptr);
    /// For a resource, or for a route by its name or the target of one of its overrides.
    void placeChosen(const switchyard::fleet::ResourceKey& key);

protected:
    virtual void refresh() = 0;

    /// Enables an action that changes the fleet, unless that is locked.
    void allowChange(QAction* action, bool applies) const;
    [[nodiscard]] const Desk& desk() const { return desk_; }
    [[nodiscard]] const fleet::Snapshot& snapshot() const { return *snapshot_; }
    [[nodiscard]] const fleet::SnapshotPtr& sharedSnapshot() const { return snapshot_; }
    [[nodiscard]] const Filter& filter() const { return filter_; }

private:
    Desk desk_;
    fleet::SnapshotPtr snapshot_ = std::make_shared<fleet::Snapshot>();
    Filter filter_;
};

}  // namespace switchyard::ui
