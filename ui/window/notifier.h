#pragma once

#include "ui/models/preferences.h"

#include <switchyard/fleet/analysis/trip_notices.h>
#include <switchyard/fleet/poll/fleet.h>

namespace switchyard::ui {

/// Tells the desktop of breakers that open in the live fleet, whatever the window shows, unless it is muted.
class Notifier : public QObject {
    Q_OBJECT

public:
    Notifier(const fleet::Fleet& fleet, const Preferences& preferences);

signals:
    void notified();

private:
    void send(const fleet::Notice& notice);

    fleet::TripNotices trips_;
    /// Each notification replaces the last. Used only on the bus's thread.
    uint lastId_ = 0;
    fleet::Background bus_;
};

}  // namespace switchyard::ui
