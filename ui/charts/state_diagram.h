#pragma once

#include <switchyard/fleet/snapshot.h>

#include <QWidget>

namespace switchyard::ui {

/// The breaker's three states, with how many instances are in each.
class StateDiagram : public QWidget {
    Q_OBJECT

public:
    StateDiagram();
    void show(const fleet::ResourceView& resource);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// By `BreakerState`.
    std::array<int, 3> instances_{};
    bool known_ = false;
};

}  // namespace switchyard::ui
