#pragma once

#include <QWidget>

namespace switchyard::ui {

class Legend : public QWidget {
public:
    using Entries = std::vector<std::pair<QString, QColor>>;

    explicit Legend(Entries entries = {}) { setEntries(std::move(entries)); }
    void setEntries(Entries entries);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Entries entries_;
};

}  // namespace switchyard::ui
