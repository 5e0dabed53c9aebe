#pragma once

#include <switchyard/fleet/history/playback.h>

#include <QWidget>

class QLabel;

namespace switchyard::ui {

class RingDial;
class StateTimeline;
class TimeChart;

/// One resource's charts, timelines, ring and totals.
class ActivityPanel : public QWidget {
    Q_OBJECT

public:
    explicit ActivityPanel(fleet::Playback& playback);

    void show(const fleet::ResourceView& resource, const fleet::Snapshot& snapshot);

signals:
    void instanceChosen(const QString& url);

private:
    QLayout* makeRing();
    void showCharts(const fleet::ResourceView& resource, const fleet::Snapshot& snapshot);
    void showFigures(const fleet::ResourceView& resource);

    fleet::Playback* playback_;
    TimeChart* calls_;
    TimeChart* latency_;
    StateTimeline* timeline_;
    RingDial* ring_;
    std::vector<QLabel*> figures_;
    QLabel* totals_;
};

}  // namespace switchyard::ui
