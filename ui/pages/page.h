#pragma once

#include <switchyard/fleet/changes/change_plan.h>

#include <QWidget>

namespace switchyard::ui {

/// One page of the window. It reads snapshots, and asks for changes without making them.
class Page : public QWidget {
    Q_OBJECT

public:
    /// Called only while the page is showing.
    virtual void setSnapshot(const fleet::SnapshotPtr& snapshot) = 0;

signals:
    void changeRequested(const switchyard::fleet::ChangePlan& plan);
    /// An empty address asks for a new agent.
    void agentEditRequested(const QString& url);
};

}  // namespace switchyard::ui
