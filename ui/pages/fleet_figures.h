#pragma once

#include <switchyard/fleet/snapshot.h>

#include <QWidget>

class QLabel;

namespace switchyard::ui {

/// A row of cards that add up all resources.
class FleetFigures : public QWidget {
    Q_OBJECT

public:
    FleetFigures();

    void show(const fleet::Snapshot& snapshot);

private:
    enum Card : std::uint8_t { OpenBreakers, Degraded, Calls, Failed, Rejected, CardCount };

    std::array<QLabel*, CardCount> cards_{};
};

}  // namespace switchyard::ui
