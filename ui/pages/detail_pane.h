#pragma once

#include <switchyard/fleet/snapshot.h>

#include <QScrollArea>

class QLabel;
class QPushButton;

namespace switchyard::ui {

class PatternsPanel;
class RingDial;
class StateDiagram;
class StateTimeline;
class TimeChart;

/// One resource in depth: why it is in its state, and either its last minute, ring and totals, or its patterns.
class DetailPane : public QScrollArea {
    Q_OBJECT

public:
    DetailPane();
    /// Null shows nothing.
    void show(const fleet::ResourceView* resource, const fleet::Snapshot& snapshot);

signals:
    void degradeClicked();
    void restoreClicked();
    void resetClicked();
    void replayClicked();
    void discardClicked(const switchyard::fleet::HeldLetter& letter);

private:
    QLayout* makeTabs();
    QWidget* makeActivity();
    QLayout* makeRing();
    void showCharts(const fleet::ResourceView& resource);
    void showFigures(const fleet::ResourceView& resource);

    QLabel* title_;
    QLabel* why_;
    StateDiagram* diagram_;
    QPushButton* degrade_;
    QPushButton* restore_;
    QPushButton* reset_;
    QPushButton* patternsTab_;
    PatternsPanel* patterns_;
    TimeChart* calls_;
    TimeChart* latency_;
    StateTimeline* timeline_;
    RingDial* ring_;
    std::vector<QLabel*> figures_;
    QLabel* totals_;
};

}  // namespace switchyard::ui
