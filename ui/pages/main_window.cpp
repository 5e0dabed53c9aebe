#include "ui/pages/main_window.h"

#include "ui/dialogs/agent_dialog.h"
#include "ui/dialogs/change_dialog.h"
#include "ui/models/agents_model.h"
#include "ui/pages/agents_page.h"
#include "ui/pages/overview_page.h"
#include "ui/pages/traffic_page.h"
#include "ui/theme/format.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QMessageBox>
#include <QShortcut>
#include <QStackedWidget>
#include <QStatusBar>

namespace switchyard::ui {

MainWindow::MainWindow(fleet::Fleet& fleet, fleet::AgentBook& book)
    : fleet_{&fleet},
      book_{&book},
      pages_{new QStackedWidget},
      warning_{makeParagraph({}, "warning", "warning")},
      alarms_{makeParagraph({}, "bad", "alarms")},
      liveness_{makeLabel({}, "heading", "liveness")},
      status_{makeLabel({}, "muted", "status")} {
    setWindowTitle("Switchyard");
    setMinimumSize(1100, 600);
    resize(1440, 900);

    auto* side = new QFrame;
    side->setProperty("role", "bar");
    side->setFixedWidth(156);
    auto* sideBar = new QVBoxLayout{side};
    sideBar->setContentsMargins(10, 8, 10, 10);
    sideBar->setSpacing(4);
    QLabel* brand = makeLabel("Switchyard", "title");
    brand->setMargin(10);
    sideBar->addWidget(brand);
    auto* agents = new AgentsPage;
    resourceProblems_ = addPage(new OverviewPage, tr("Overview"), *sideBar);
    addPage(new TrafficPage, tr("Traffic"), *sideBar);
    agentProblems_ = addPage(agents, tr("Agents"), *sideBar);
    sideBar->addStretch();

    auto* content = new QVBoxLayout;
    content->setContentsMargins(14, 12, 14, 10);
    content->setSpacing(10);
    content->addWidget(warning_);
    content->addWidget(alarms_);
    content->addWidget(pages_, 1);
    setCentralWidget(new QWidget);
    auto* layout = new QHBoxLayout{centralWidget()};
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(side);
    layout->addLayout(content);

    liveness_->setContentsMargins(16, 2, 8, 2);
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(liveness_);
    statusBar()->addWidget(status_, 1);

    connect(agents, &AgentsPage::removalRequested, this, &MainWindow::confirmRemoval);
    connect(new QShortcut{Qt::CTRL | Qt::Key_Q, this}, &QShortcut::activated, this, &QWidget::close);
    connect(fleet_, &fleet::Fleet::snapshotChanged, this, &MainWindow::showSnapshot);
    warn({});
    showSnapshot();
    pages_->currentWidget()->setFocus();
}

QLabel* MainWindow::addPage(Page* page, const QString& name, QBoxLayout& sideBar) {
    const int index = pages_->addWidget(page);
    QPushButton* button = makeButton(name, "page", qPrintable("page" + name));
    button->setCheckable(true);
    button->setAutoExclusive(true);
    button->setChecked(index == 0);
    button->setShortcut(QString{"Ctrl+%1"}.arg(index + 1));
    button->setToolTip(button->shortcut().toString());
    QLabel* problems = makeLabel({}, "heading");
    setTextColour(problems, colour::warning);
    button->setLayout(makeRow({nullptr, problems}));
    button->layout()->setContentsMargins(0, 0, 12, 0);
    sideBar.addWidget(button);

    connect(button, &QPushButton::clicked, this, [this, page] {
        pages_->setCurrentWidget(page);
        showSnapshot();
        page->setFocus();
    });
    connect(page, &Page::changeRequested, this,
            [this](const fleet::ChangePlan& plan) { (new ChangeDialog{*fleet_, plan, this})->open(); });
    connect(page, &Page::agentEditRequested, this,
            [this](const QString& url) { (new AgentDialog{*fleet_, *book_, url, this})->open(); });
    return problems;
}

void MainWindow::warn(const QString& text) {
    warning_->setText(text);
    warning_->setVisible(!text.isEmpty());
}

void MainWindow::confirmRemoval(const QString& url) {
    auto* question = new QMessageBox{QMessageBox::NoIcon, tr("Remove agent"),
                                     tr("Stop watching %1 and forget its token? Its overrides stay in force.").arg(url),
                                     QMessageBox::Yes | QMessageBox::Cancel, this};
    question->setTextFormat(Qt::PlainText);
    question->setAttribute(Qt::WA_DeleteOnClose);
    connect(question->button(QMessageBox::Yes), &QPushButton::clicked, this, [this, url] { warn(book_->remove(url)); });
    question->open();
}

void MainWindow::showSnapshot() {
    const fleet::SnapshotPtr snapshot = fleet_->snapshot();
    qobject_cast<Page*>(pages_->currentWidget())->setSnapshot(snapshot);
    std::ptrdiff_t problems = 0;
    for (const fleet::ServiceView& service : snapshot->services) {
        problems += std::ranges::count_if(service.resources, fleet::isProblem, &fleet::ResourceView::condition);
    }
    resourceProblems_->setText(problems > 0 ? QString::number(problems) : "");
    showAlarms(*snapshot);
    showStatus(*snapshot);
}

void MainWindow::showAlarms(const fleet::Snapshot& snapshot) {
    QStringList lines;
    for (const fleet::AgentView& agent : snapshot.agents) {
        if (agent.health == fleet::Health::Live && !agent.alarms.empty()) {
            lines << qt(agent.name()) + ": " + AgentsModel::alarmsOf(agent);
        }
    }
    const QString more =
        lines.size() > 1
            ? tr("\nThe Agents page has alarms of %1 more.").arg(formatInstances(static_cast<int>(lines.size() - 1)))
            : "";
    alarms_->setText(breakable(shortened(lines.value(0), 400)) + more);
    alarms_->setVisible(!lines.isEmpty());
}

void MainWindow::showStatus(const fleet::Snapshot& snapshot) {
    using fleet::Health;
    int live = 0;
    QStringList troubles;
    std::set<QString> tokens;
    for (const fleet::AgentView& agent : snapshot.agents) {
        if (agent.health == Health::Live) {
            ++live;
            tokens.insert(tr("token “%1” (%2)").arg(qt(agent.tokenName), qt(nameOf(agent.role))));
        } else if (agent.health != Health::Duplicate) {
            troubles << qt(agent.name()) + ": " + AgentsModel::stateOf(agent);
        }
    }
    QStringList parts{tr("%1 of %2 agents answering").arg(live).arg(live + troubles.size())};
    parts += troubles.mid(0, 2);
    if (tokens.size() == 1) {
        parts << *tokens.begin();
    }
    status_->setText(snapshot.agents.empty() ? tr("No agents") : parts.join(" · "));
    agentProblems_->setText(troubles.isEmpty() ? "" : QString::number(troubles.size()));
    if (live == 0) {
        liveness_->setText(tr("○ No data"));
        setTextColour(liveness_, colour::muted);
    } else {
        liveness_->setText(troubles.isEmpty() ? tr("● Live") : tr("▲ Partly live"));
        setTextColour(liveness_, troubles.isEmpty() ? colour::good : colour::warning);
    }
}

}  // namespace switchyard::ui
