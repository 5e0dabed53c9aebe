#include "ui/window/top_bar.h"

#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"
#include "ui/window/commands.h"

#include <QCheckBox>
#include <QKeyEvent>
#include <QShortcut>

namespace switchyard::ui {

TopBar::TopBar(const Desk& desk, Commands& commands)
    : desk_{desk},
      environment_{makeMenuButton({}, "environment", commands.environments())},
      filter_{makeField("filter")},
      problemsOnly_{new QCheckBox{tr("Problems only")}},
      span_{makeMenuButton({}, "span", commands.spans())} {
    environment_->setAccessibleDescription(tr("Environment"));
    filter_->setAccessibleName(tr("Filter"));
    filter_->setMaximumWidth(330);
    filter_->setMinimumWidth(150);
    filter_->installEventFilter(this);
    problemsOnly_->setObjectName("problemsOnly");
    QHBoxLayout* row = makeRow({environment_, filter_, problemsOnly_, nullptr,
                                makeMenuButton(tr("Playbooks"), "playbooks", commands.playbooks()), span_,
                                makeButton(commands.pause())});
    row->setContentsMargins({});
    row->setStretchFactor(filter_, 100);
    row->setStretch(3, 1);
    setLayout(row);

    connect(filter_, &QLineEdit::textChanged, this, &TopBar::filterChanged);
    connect(problemsOnly_, &QCheckBox::toggled, this, &TopBar::filterChanged);
    connect(commands.problemsOnly(), &QAction::toggled, problemsOnly_, &QCheckBox::setChecked);
    connect(problemsOnly_, &QCheckBox::toggled, commands.problemsOnly(), &QAction::setChecked);
    connect(commands.find(), &QAction::triggered, this, [this] {
        filter_->setFocus();
        filter_->selectAll();
    });
    connect(new QShortcut{Qt::Key_Escape, this}, &QShortcut::activated, this, [this] {
        filter_->clear();
        emit filterLeft();
    });
    connect(&desk_.book, &fleet::AgentBook::changed, this, &TopBar::refresh);
    connect(&desk_.playback, &fleet::Playback::changed, this, &TopBar::refresh);
    refresh();
}

Filter TopBar::filter() const { return {filter_->text().simplified(), problemsOnly_->isChecked()}; }

void TopBar::setFilter(const Filter& filter, const QString& hint) {
    const QSignalBlocker quiet{this};
    filter_->setText(filter.text);
    filter_->setPlaceholderText(hint + "   /");
    filter_->setVisible(!hint.isEmpty());
    problemsOnly_->setChecked(filter.problemsOnly);
    problemsOnly_->setVisible(!hint.isEmpty());
}

bool TopBar::eventFilter(QObject* watched, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? dynamic_cast<QKeyEvent&>(*event).key() : 0;
    if (key == Qt::Key_Down || key == Qt::Key_Return || key == Qt::Key_Enter) {
        emit filterLeft();
        return true;
    }
    return QWidget::eventFilter(watched, event);
}

void TopBar::refresh() {
    const fleet::EnvironmentFile& environment = desk_.book.environment();
    const bool isIncident = !desk_.playback.incidentFile().isEmpty();
    const QString name = environment.name.isEmpty() ? tr("My agents") : literalCaption(shortened(environment.name, 24));
    const QString caption = environment.look.readOnly ? tr("%1 · read-only").arg(name) : name;
    environment_->setText(isIncident ? tr("Saved incident") : caption);
    const QColor ink = colourOf(isIncident ? fleet::Hue::Grey : environment.look.colour);
    const QString sheet =
        QString{"QPushButton { background: %1; border-color: %2; } QPushButton:focus { border-color: %3; }"}.arg(
            tinted(ink, 0.2F).name(), ink.name(), colour::text.name());
    if (environment_->styleSheet() != sheet) {
        environment_->setStyleSheet(sheet);
    }
    const QString span = formatSpan(desk_.playback.span());
    span_->setText(desk_.playback.isLive() ? tr("Last %1").arg(span) : span);
}

}  // namespace switchyard::ui
