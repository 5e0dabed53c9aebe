#include "ui/window/workspace.h"

#include "ui/dialogs/change_dialog.h"
#include "ui/pages/agents_page.h"
#include "ui/pages/events_page.h"
#include "ui/pages/overrides_page.h"
#include "ui/pages/overview_page.h"
#include "ui/pages/topology_page.h"
#include "ui/pages/traffic_page.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"
#include "ui/window/alerts.h"
#include "ui/window/commands.h"
#include "ui/window/time_bar.h"
#include "ui/window/top_bar.h"

#include <QStackedWidget>

#include <ranges>

#include <switchyard/fleet/analysis/routing.h>

namespace switchyard::ui {

Workspace::Workspace(const Desk& desk, Commands& commands)
    : desk_{desk},
      commands_{&commands},
      topBar_{new TopBar{desk, commands}},
      pages_{new QStackedWidget},
      alerts_{new Alerts{desk}},
      overview_{new OverviewPage{desk, commands.firstSteps()}},
      traffic_{new TrafficPage{desk}} {
    auto* side = new QFrame;
    side->setProperty("role", "bar");
    side->setFixedWidth(140);
    auto* sideBar = new QVBoxLayout{side};
    sideBar->setContentsMargins(8, 6, 8, 10);
    sideBar->setSpacing(4);
    QLabel* brand = makeLabel("Switchyard", "title");
    brand->setMargin(10);
    sideBar->addWidget(brand);
    addPage(overview_, tr("Overview"), "Overview", *sideBar);
    addPage(new TopologyPage{desk}, tr("Topology"), "Topology", *sideBar);
    addPage(traffic_, tr("Traffic"), "Traffic", *sideBar);
    addPage(new OverridesPage{desk}, tr("Overrides"), "Overrides", *sideBar);
    addPage(new EventsPage{desk}, tr("Events"), "Events", *sideBar);
    addPage(new AgentsPage{desk, commands.addAgent()}, tr("Agents"), "Agents", *sideBar);
    sideBar->addStretch();
    // A page that is not showing must not set the least size of the window.
    pages_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    // What comes and goes is below the pages, so that it moves nothing that the pointer is on its way to.
    auto* content = new QVBoxLayout;
    content->setContentsMargins(12, 10, 12, 8);
    content->setSpacing(8);
    content->addWidget(topBar_);
    content->addWidget(pages_, 1);
    content->addWidget(alerts_);
    content->addWidget(new TimeBar{desk.playback, commands});
    auto* layout = new QHBoxLayout{this};
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(side);
    layout->addLayout(content);

    connect(&desk_.playback, &fleet::Playback::changed, this, &Workspace::refresh);
    connect(&desk_.book, &fleet::AgentBook::changed, this, &Workspace::refresh);
    connect(topBar_, &TopBar::filterChanged, this, &Workspace::refresh);
    connect(topBar_, &TopBar::filterLeft, this, [this] { pages_->currentWidget()->setFocus(); });
    connect(alerts_, &Alerts::changeRequested, this, [this](const fleet::ChangePlan& plan) { review(plan, nullptr); });
    connect(commands_, &Commands::changeRequested, this,
            [this](const fleet::ChangePlan& plan) { review(plan, nullptr); });
    connect(commands_, &Commands::troubled, this, &Workspace::warn);
}

void Workspace::addPage(Page* page, const QString& title, const QString& name, QBoxLayout& sideBar) {
    page->setObjectName(name);
    const int index = pages_->addWidget(page);
    QAction* action = addCommand(this, title, qPrintable("page" + name), QString{"Ctrl+%1"}.arg(index + 1),
                                 [this, page] { goTo(page); });
    commands_->addPage(action);
    QPushButton* button = makeButton(action, "page");
    button->setCheckable(true);
    button->setAutoExclusive(true);
    QLabel* count = makeLabel({}, "heading", qPrintable("count" + name));
    count->setAttribute(Qt::WA_TransparentForMouseEvents);
    button->setLayout(makeRow({nullptr, count}));
    button->layout()->setContentsMargins(0, 0, 10, 0);
    sideBar.addWidget(button);
    tabs_[name] = {page, action, count};
    connect(action, &QAction::toggled, button, &QPushButton::setChecked);
    connect(page, &Page::changeRequested, this, &Workspace::review);
    connect(page, &Page::placeChosen, this, &Workspace::reveal);
}

void Workspace::start() {
    const auto last = tabs_.find(desk_.preferences.get(Preferences::Key::Page).toString());
    goTo(last == tabs_.end() ? overview_ : last->second.page);
}

void Workspace::goTo(const Page* page) {
    tabs_.at(pages_->currentWidget()->objectName()).filter = topBar_->filter().text;
    const Tab& tab = tabs_.at(page->objectName());
    pages_->setCurrentWidget(tab.page);
    tab.action->setChecked(true);
    commands_->setPageActions(page->actions());
    desk_.preferences.set(Preferences::Key::Page, page->objectName());
    topBar_->setFilter({tab.filter, topBar_->filter().problemsOnly}, page->filterHint());
    refresh();
    tab.page->setFocus();
}

void Workspace::reveal(const fleet::ResourceKey& key) {
    const fleet::Snapshot& snapshot = *desk_.playback.snapshot();
    const bool isRoute =
        snapshot.find(key) == nullptr && snapshot.findRoute(key.name.substr(0, key.name.find('/'))) != nullptr;
    if (isRoute) {
        traffic_->reveal(key.name);
        goTo(traffic_);
        return;
    }
    const fleet::ServiceView* service = snapshot.findService(key.service);
    const fleet::ResourceView* worst = fleet::Topology::Node{key.service, service}.worst();
    overview_->reveal(snapshot.find(key) != nullptr || worst == nullptr ? key : worst->key);
    goTo(overview_);
    topBar_->setFilter({}, overview_->filterHint());
    refresh();
}

void Workspace::review(const fleet::ChangePlan& plan, QDialog* form) {
    if (const QString why = desk_.whyLocked(); !why.isEmpty()) {
        warn(why);
        return;
    }
    auto* dialog = new ChangeDialog{desk_.fleet, plan, window()};
    if (form != nullptr) {
        form->hide();
        connect(dialog, &QDialog::finished, form,
                [dialog, form] { dialog->wasSent() ? form->deleteLater() : form->open(); });
    }
    dialog->open();
}

void Workspace::warn(const QString& text) { alerts_->warn(text); }

const QString& Workspace::warning() const { return alerts_->warning(); }

void Workspace::refresh() {
    qobject_cast<Page*>(pages_->currentWidget())->present(topBar_->filter());
    alerts_->refresh();
    showCounts(*desk_.playback.snapshot());
}

void Workspace::showCounts(const fleet::Snapshot& snapshot) {
    const auto show = [this](const char* page, std::ptrdiff_t count, const QColor& ink) {
        tabs_.at(page).count->setText(count > 0 ? QString::number(count) : "");
        setTextColour(tabs_.at(page).count, ink);
    };
    std::ptrdiff_t problems = 0;
    for (const fleet::ServiceView& service : snapshot.services) {
        problems += std::ranges::count_if(service.resources, fleet::isProblem, &fleet::ResourceView::condition);
    }
    std::set<std::tuple<std::string_view, OverrideKind, std::string_view>> overrides;
    std::ptrdiff_t silent = 0;
    for (const fleet::AgentView& agent : snapshot.agents) {
        silent += agent.counts() && agent.health != fleet::Health::Live ? 1 : 0;
        for (const OverrideKey& key : std::views::keys(agent.setup->everyEntry())) {
            if (agent.health == fleet::Health::Live) {
                overrides.emplace(agent.identity.service, key.kind, key.target);
            }
        }
    }
    const auto worse = std::ranges::count_if(snapshot.routes, [](const fleet::RouteView& route) {
        return !fleet::groupJudgedWorse(route).empty() ||
               std::ranges::any_of(route.pools, [](const auto& entry) { return entry.second.breakersNotClosed > 0; });
    });
    show("Overview", problems, colour::warning);
    show("Traffic", worse, colour::warning);
    show("Overrides", std::ssize(overrides), colour::degraded);
    show("Agents", silent, colour::warning);
}

}  // namespace switchyard::ui
