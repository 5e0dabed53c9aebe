#include "ui/theme/widgets.h"

#include "ui/theme/format.h"
#include "ui/theme/paint.h"

#include <QCoreApplication>
#include <QPainter>
#include <QStyle>
#include <QVariant>

namespace switchyard::ui {

namespace {

/// A style sheet can only take its arrow from an image file.
template <class Widget>
class WithChevron : public Widget {
protected:
    void paintEvent(QPaintEvent* event) override {
        Widget::paintEvent(event);
        QPainter painter{this};
        paintChevron(painter, {this->width() - 14.0, this->height() / 2.0}, true);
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

QPushButton* makeButton(QAction* action, const char* role) {
    QPushButton* button = makeButton(action->text(), role, qPrintable(action->objectName()));
    const auto follow = [action, button] {
        button->setText(action->text());
        button->setEnabled(action->isEnabled());
        // Showing a widget that has no parent yet would make it a window.
        if (!action->isVisible() || button->parentWidget() != nullptr) {
            button->setVisible(action->isVisible());
        }
        const QString keys = action->shortcut().toString(QKeySequence::NativeText);
        const QString tip = action->statusTip().isEmpty() ? keys : action->statusTip();
        button->setToolTip(tip.isEmpty() ? "" : literalTooltip(tip));
    };
    follow();
    QObject::connect(action, &QAction::changed, button, follow);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

QPushButton* makeMenuButton(const QString& text, const char* objectName, QMenu* menu) {
    auto* button = new WithChevron<QPushButton>;
    button->setText(text);
    button->setProperty("role", "menu");
    button->setObjectName(objectName);
    if (menu->parent() == nullptr) {
        menu->setParent(button, menu->windowFlags());
    }
    QObject::connect(button, &QPushButton::clicked, menu,
                     [button, menu] { menu->popup(button->mapToGlobal(QPoint{0, button->height() + 2})); });
    return button;
}

QComboBox* makeChoice(const char* objectName, const QString& accessibleName) {
    auto* choice = new WithChevron<QComboBox>;
    choice->setObjectName(objectName);
    choice->setAccessibleName(accessibleName);
    return choice;
}

QLineEdit* makeField(const char* objectName, const QString& text, const QString& hint) {
    auto* field = new QLineEdit;
    // The usual limit would cut a long list short without a word.
    field->setMaxLength(std::numeric_limits<int>::max());
    field->setText(text);
    field->setObjectName(objectName);
    field->setPlaceholderText(hint);
    return field;
}

QScrollArea* makeScrolling(QWidget* widget) {
    auto* area = new QScrollArea;
    area->setWidget(widget);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

QHBoxLayout* makeTabs(const std::vector<std::pair<QPushButton*, QWidget*>>& tabs) {
    auto* row = new QHBoxLayout;
    row->setSpacing(0);
    row->setContentsMargins(0, 0, 0, 4);
    for (const auto& [tab, widget] : tabs) {
        tab->setCheckable(true);
        tab->setAutoExclusive(true);
        if (row->count() == 0) {
            tab->setChecked(true);
        } else {
            widget->hide();
        }
        row->addWidget(tab);
        QObject::connect(tab, &QPushButton::toggled, widget, &QWidget::setVisible);
    }
    return row;
}

QAction* addCommand(QWidget* owner, const QString& text, const char* objectName, const QKeySequence& keys,
                    std::function<void()> run) {
    QAction* action = owner->addAction(text, keys);
    action->setObjectName(objectName);
    QObject::connect(action, &QAction::triggered, action, std::move(run));
    return action;
}

QVBoxLayout* setUpDialog(QDialog& dialog, const QString& title, int width) {
    dialog.setAttribute(Qt::WA_DeleteOnClose);
    dialog.setWindowTitle(title);
    dialog.setMinimumWidth(width);
    auto* layout = new QVBoxLayout{&dialog};
    layout->setContentsMargins(20, 20, 20, 20);
    layout->setSpacing(12);
    layout->addWidget(makeParagraph(breakable(title), "title", "title"));
    return layout;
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
