#pragma once

#include "ui/pages/page.h"

class QCheckBox;
class QLineEdit;
class QPushButton;

namespace switchyard::ui {

class Commands;

/// The environment, the filter, the playbooks and the time on the charts.
class TopBar : public QWidget {
    Q_OBJECT

public:
    TopBar(const Desk& desk, Commands& commands);

    [[nodiscard]] Filter filter() const;
    /// Emits nothing. With no hint, there is nothing to filter.
    void setFilter(const Filter& filter, const QString& hint);

signals:
    void filterChanged();
    /// The operator has finished typing.
    void filterLeft();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();

    Desk desk_;
    QPushButton* environment_;
    QLineEdit* filter_;
    QCheckBox* problemsOnly_;
    QPushButton* span_;
};

}  // namespace switchyard::ui
