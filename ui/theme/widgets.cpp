#include "ui/theme/widgets.h"

#include "ui/theme/theme.h"

#include <QCoreApplication>
#include <QPainter>
#include <QStyle>
#include <QVariant>

namespace switchyard::ui {

namespace {

/// A style sheet can only take its arrow from an image file.
class Choice : public QComboBox {
protected:
    void paintEvent(QPaintEvent* event) override {
        QComboBox::paintEvent(event);
        QPainter painter{this};
        paintChevron(painter, {width() - 14.0, height() / 2.0}, true);
    }
};

}  // namespace

void setRole(QWidget* widget, const char* role) {
    if (widget->property("role").toString() != role) {
        widget->setProperty("role", role);
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
        QEvent changed{QEvent::StyleChange};
        QCoreApplication::sendEvent(widget, &changed);
    }
}

void setTextColour(QLabel* label, const QColor& ink) {
    if (const QString sheet = "color: " + ink.name(); label->styleSheet() != sheet) {
        label->setStyleSheet(sheet);
    }
}

QLabel* makeLabel(const QString& text, const char* role, const char* objectName) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    label->setObjectName(objectName);
    return label;
}

QLabel* makeParagraph(const QString& text, const char* role, const char* objectName) {
    QLabel* label = makeLabel(text, role, objectName);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // A long name with no spaces must not widen the window.
    QSizePolicy policy = label->sizePolicy();
    policy.setHorizontalPolicy(QSizePolicy::Ignored);
    policy.setHorizontalStretch(1);
    label->setSizePolicy(policy);
    return label;
}

QPushButton* makeButton(const QString& text, const char* role, const char* objectName) {
    auto* button = new QPushButton{text};
    button->setProperty("role", role);
    button->setObjectName(objectName);
    button->setAutoDefault(false);
    return button;
}

QComboBox* makeChoice(const char* objectName) {
    auto* choice = new Choice;
    choice->setObjectName(objectName);
    return choice;
}

void fitHeight(QWidget& dialog) {
    dialog.ensurePolished();
    dialog.layout()->activate();
    const int width = std::max(dialog.width(), dialog.minimumWidth());
    const int height = dialog.layout()->totalMinimumHeightForWidth(width);
    dialog.resize(width, dialog.isVisible() ? std::max(height, dialog.height()) : height);
}

QFrame* makePanel(QLayout* layout, int margin) {
    auto* panel = new QFrame;
    panel->setProperty("role", "panel");
    layout->setContentsMargins(margin, margin, margin, margin);
    panel->setLayout(layout);
    return panel;
}

QHBoxLayout* makeRow(std::initializer_list<QWidget*> widgets) {
    auto* row = new QHBoxLayout;
    row->setSpacing(10);
    for (QWidget* widget : widgets) {
        if (widget != nullptr) {
            row->addWidget(widget);
        } else {
            row->addStretch();
        }
    }
    return row;
}

}  // namespace switchyard::ui
