#pragma once

#include <switchyard/fleet/history/playback.h>

#include <QFrame>

class QLabel;
class QSlider;

namespace switchyard::ui {

class Commands;

/// Shown while the window is not live: which moment it shows, and a slider over all that is recorded.
class TimeBar : public QFrame {
    Q_OBJECT

public:
    TimeBar(fleet::Playback& playback, Commands& commands);

private:
    void refresh();

    fleet::Playback* playback_;
    QLabel* moment_;
    QSlider* slider_;
    /// The second at the slider's left end.
    std::int64_t first_ = 0;
};

}  // namespace switchyard::ui
