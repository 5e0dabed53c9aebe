#pragma once

#include <switchyard/fleet/snapshot.h>

#include <QScrollArea>

class QLabel;
class QPushButton;

namespace switchyard::ui {

class RingDial;
class StateDiagram;
class StateTimeline;
class TimeChart;

/// One resource in depth: why it is in its state, its last minute, its ring and its totals.
class DetailPane : public QScrollArea {
    Q_OBJECT

public:
    DetailPane();
    /// Null shows nothing.
    void show(const fleet::ResourceView* resource, const fleet::Snapshot& snapshot);

signals:
    void degradeClicked();
    void restoreClicked();

private:
    QLayout* makeRing();
    void showCharts(const fleet::ResourceView& resource);
    void showFigures(const fleet::ResourceView& resource);

    QLabel* title_;
    QLabel* why_;
    StateDiagram* diagram_;
    QPushButton* degrade_;
    QPushButton* restore_;
    TimeChart* calls_;
    TimeChart* latency_;
    StateTimeline* timeline_;
    RingDial* ring_;
    std::vector<QLabel*> figures_;
    QLabel* totals_;
};

}  // namespace switchyard::ui
