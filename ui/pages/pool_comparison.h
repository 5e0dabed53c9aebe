#pragma once

#include <switchyard/fleet/history/playback.h>

#include <QWidget>

namespace switchyard::ui {

class Banner;
class Legend;
class TimeChart;

/// The candidate pool against the stable one, with the verdict for a group for which it is worse, or else for the
/// selected one.
class PoolComparison : public QWidget {
    Q_OBJECT

public:
    explicit PoolComparison(fleet::Playback& playback);

    void show(const fleet::RouteView& route, const std::string& selected, const fleet::Events& events);

private:
    Banner* verdict_;
    Legend* legend_;
    TimeChart* failed_;
    TimeChart* latency_;
};

}  // namespace switchyard::ui
