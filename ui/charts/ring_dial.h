#pragma once

#include <switchyard/stats/ring_counter.h>

#include <QWidget>

namespace switchyard::ui {

/// The ring counter as it lies in memory: a segment for each slot, the current one lit.
class RingDial : public QWidget {
    Q_OBJECT

public:
    RingDial();
    void show(const RingReading& ring);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    RingReading ring_;
};

}  // namespace switchyard::ui
