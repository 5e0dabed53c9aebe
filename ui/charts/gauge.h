#pragma once

#include <QWidget>

namespace switchyard::ui {

/// A thin bar, filled to a share.
class Gauge : public QWidget {
public:
    Gauge() {
        setFixedHeight(6);
        setAccessibleName(QObject::tr("Share in use"));
    }

    void show(double share, const QColor& ink);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    double share_ = 0;
    QColor ink_;
};

}  // namespace switchyard::ui
