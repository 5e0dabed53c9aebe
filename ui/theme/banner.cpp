#include "ui/theme/banner.h"

#include "ui/theme/format.h"
#include "ui/theme/widgets.h"

#include <QStyle>

namespace switchyard::ui {

Banner::Banner(const char* objectName, std::initializer_list<QWidget*> buttons)
    : label_{makeParagraph({}, "heading", objectName)} {
    QHBoxLayout* row = makeRow(buttons);
    row->insertWidget(0, label_, 1);
    row->setContentsMargins(12, 5, 8, 5);
    setLayout(row);
    label_->setMinimumHeight(24);
    hide();
}

void Banner::announce(const QString& text, Mood mood) {
    const auto index = static_cast<std::size_t>(mood);
    if (const char* role = std::array{"calm", "wary", "alarm", "card"}.at(index); property("role").toString() != role) {
        setRole(this, role);
        style()->unpolish(label_);
        style()->polish(label_);
    }
    label_->setText(std::array{"●  ", "▲  ", "■  ", "○  "}.at(index) + breakable(shortened(text, 600)));
    setVisible(!text.isEmpty());
}

}  // namespace switchyard::ui
