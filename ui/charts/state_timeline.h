#pragma once

#include <switchyard/fleet/snapshot.h>

#include <QWidget>

namespace switchyard::ui {

/// Each instance's condition over the last minute, as far as the console has seen it.
class StateTimeline : public QWidget {
    Q_OBJECT

public:
    StateTimeline() { setAccessibleName(tr("State by instance")); }
    void show(const fleet::ResourceView& resource);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<fleet::InstanceView> instances_;
    std::int64_t endSecond_ = 0;
};

}  // namespace switchyard::ui
