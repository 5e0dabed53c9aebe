#pragma once

#include <switchyard/fleet/history/playback.h>

#include <QStatusBar>

class QLabel;

namespace switchyard::ui {

/// Whether what is shown is live, and which agents do not answer.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    StatusLine(const fleet::Playback& playback, QAction* mute);

private:
    void refresh();

    const fleet::Playback* playback_;
    QLabel* liveness_;
    QLabel* status_;
};

}  // namespace switchyard::ui
