#pragma once

#include "ui/charts/time_axis.h"

#include <QWidget>

namespace switchyard::ui {

/// Each instance's condition over the time on the charts, as far as the console has seen it. A click chooses one.
class StateTimeline : public QWidget {
    Q_OBJECT

public:
    static constexpr int pitch = 18;

    StateTimeline();

    void show(const fleet::ResourceView& resource, const std::vector<fleet::Stretch>& gaps);

signals:
    void instanceChosen(const QString& url);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] const fleet::InstanceView* instanceAt(int y) const;
    void paintRow(QPainter& painter, const fleet::InstanceView& instance, const TimeAxis& axis) const;

    std::vector<fleet::InstanceView> instances_;
    fleet::Stretch stretch_;
    std::vector<fleet::Stretch> gaps_;
};

}  // namespace switchyard::ui
