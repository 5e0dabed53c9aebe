#include "ui/pages/traffic_page.h"

#include "ui/charts/flow_diagram.h"
#include "ui/dialogs/group_dialog.h"
#include "ui/pages/endpoint_list.h"
#include "ui/pages/pool_comparison.h"
#include "ui/pages/request_probe.h"
#include "ui/pages/weights_editor.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <switchyard/fleet/analysis/explain.h>
#include <switchyard/protocol/route_overrides.h>

#include <QCheckBox>

#include <ranges>

namespace switchyard::ui {
namespace {

using fleet::RouteView;

QString titleOf(const RouteView& route) {
    QStringList callers;
    for (const std::string& caller : route.callers) {
        callers << qt(caller);
    }
    return shortened(callers.join(", "), 24) + " › " + shortened(qt(route.name), 28);
}

QString factsOf(const RouteView& route) {
    QStringList facts{route.policy.sticky.empty() ? TrafficPage::tr("Not sticky")
                                                  : TrafficPage::tr("Sticky by %1").arg(qt(route.policy.sticky))};
    for (const auto& [group, instances] : route.dissenters) {
        const QString where =
            instances.size() == 1 ? qt(instances.front()) : formatInstances(static_cast<int>(instances.size()));
        facts << TrafficPage::tr("%1 differs on %2").arg(qt(group), where);
    }
    if (route.answering == 0) {
        facts << TrafficPage::tr("no caller is answering, so these are the weights last seen");
    } else if (route.dissenters.empty()) {
        facts << TrafficPage::tr("the same on %1 of %2 instances").arg(route.answering).arg(route.instances);
    }
    if (route.answering > 0 && route.answering < route.instances) {
        facts << TrafficPage::tr("%1 not answering").arg(route.instances - route.answering);
    }
    if (const auto count = std::ranges::count_if(
            std::views::values(route.endpoints),
            [](const fleet::EndpointView& endpoint) { return endpoint.state >= EndpointState::Draining; });
        count > 0) {
        facts << TrafficPage::tr("%1 of %2 endpoints are draining or failing").arg(count).arg(route.endpoints.size());
    }
    return facts.join(" · ");
}

/// The group under trial, if there is one.
std::string firstGroupOf(const RoutePolicy& route) {
    const auto onCandidate = std::ranges::find_if(
        route.groups, [&](const GroupPolicy& group) { return weightOf(group.weights, route.candidate).tenths > 0; });
    return onCandidate != route.groups.end() ? onCandidate->name : route.groups.back().name;
}

bool isDraining(const RouteView& route, const std::string& url) {
    return std::ranges::any_of(route.policy.pools,
                               [&](const auto& pool) { return pool.second.draining.contains(url); });
}

}  // namespace

TrafficPage::TrafficPage(const Desk& desk)
    : Page{desk},
      review_{addChange(tr("Review change…"), "review", Qt::CTRL | Qt::Key_Return,
                        [this](const RouteView& route) {
                            return fleet::planWeights(snapshot(), route, group_, editor_->weights(),
                                                      withdraw_->isEnabled() && withdraw_->isChecked());
                        })},
      lift_{addChange(tr("Return to the file…"), "lift", {},
                      [this](const RouteView& route) { return fleet::planFileWeights(snapshot(), route, group_); })},
      backToStable_{addChange({}, "backToStable", Qt::CTRL | Qt::Key_B,
                              [this](const RouteView& route) { return fleet::planBackToStable(snapshot(), route); })},
      newGroup_{addCommand(this, tr("New group…"), "newGroup", {}, [this] { editGroup({}); })},
      editGroup_{
          addCommand(this, tr("Edit this group…"), "editGroup", Qt::CTRL | Qt::Key_E, [this] { editGroup(group_); })},
      removeGroup_{addChange(tr("Lift the edits to this group…"), "removeGroup", {},
                             [this](const RouteView& route) {
                                 return fleet::planOnRoute(snapshot(), route,
                                                           {OverrideKind::Group, route_ + "/" + group_}, std::nullopt);
                             })},
      drain_{addChange({}, "drain", {},
                       [this](const RouteView& route) {
                           const std::string url = endpoints_->chosen();
                           return fleet::planOnRoute(
                               snapshot(), route, {OverrideKind::Drain, route_ + "/" + url},
                               isDraining(route, url) ? std::nullopt : std::optional<std::string>{"{}"});
                       })},
      content_{new QWidget},
      empty_{makeParagraph(
          tr("No answering agent has a route. Routes are declared under “routes” in a service's config."), "muted")},
      routes_{makeChoice("routes", tr("Route"))},
      facts_{makeParagraph({}, "muted", "routeFacts")},
      flows_{new FlowDiagram},
      editorTitle_{makeParagraph({}, "heading", "editorTitle")},
      origin_{makeParagraph({}, "muted", "weightsOrigin")},
      editor_{new WeightsEditor},
      withdraw_{new QCheckBox{tr("Withdraw if worse")}},
      comparison_{new PoolComparison{desk.playback}},
      endpoints_{new EndpointList{drain_}},
      probe_{new RequestProbe{desk.fleet}} {
    auto* grid = new QGridLayout{content_};
    grid->setContentsMargins({});
    grid->setSpacing(10);
    grid->addWidget(makeFlowPanel(), 0, 0, 1, 2);
    grid->addWidget(makeEditorPanel(), 1, 0);
    grid->addWidget(makePoolPanel(), 1, 1);
    grid->setRowStretch(0, 3);
    grid->setRowStretch(1, 2);
    grid->setColumnStretch(0, 3);
    grid->setColumnStretch(1, 4);
    empty_->setAlignment(Qt::AlignCenter);
    auto* layout = new QVBoxLayout{this};
    layout->setContentsMargins({});
    layout->addWidget(content_);
    layout->addWidget(empty_);
    setFocusProxy(flows_);
    withdraw_->setObjectName("withdraw");
    withdraw_->setToolTip(
        literalTooltip(tr("Each agent takes this group off the candidate pool once it finds that worse.")));

    connect(routes_, &QComboBox::activated, this, [this] {
        route_ = routes_->currentData().toString().toStdString();
        refresh();
    });
    connect(withdraw_, &QCheckBox::clicked, this, &TrafficPage::refresh);
    connect(editor_, &WeightsEditor::edited, this, &TrafficPage::refresh);
    connect(endpoints_, &EndpointList::choiceChanged, this, &TrafficPage::refresh);
    connect(flows_, &FlowDiagram::groupChosen, this, [this](const QString& group) {
        group_ = group.toStdString();
        refresh();
    });
    connect(flows_, &FlowDiagram::groupDropped, this, [this](const std::string& group, const std::string& pool) {
        emit changeRequested(
            fleet::planWeights(snapshot(), *snapshot().findRoute(route_), group, {{pool, Percent{100}}}));
    });
}

QAction* TrafficPage::addChange(const QString& text, const char* objectName, const QKeySequence& keys, Planner plan) {
    return addCommand(this, text, objectName, keys,
                      [this, plan = std::move(plan)] { emit changeRequested(plan(*snapshot().findRoute(route_))); });
}

QWidget* TrafficPage::makeFlowPanel() {
    routes_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    routes_->setMaximumWidth(320);
    auto* groups = new QMenu;
    groups->addActions({newGroup_, editGroup_, removeGroup_});
    auto* layout = new QVBoxLayout;
    layout->setSpacing(4);
    layout->addLayout(makeRow(
        {routes_, facts_, makeMenuButton(tr("Groups"), "groupMenu", groups), makeButton(backToStable_, "danger")}));
    QScrollArea* area = makeScrolling(flows_);
    layout->addWidget(area, 1);
    connect(flows_, &FlowDiagram::groupChosen, area, [this, area](const QString& group) {
        const QRect card = flows_->cardOf(group.toStdString());
        area->ensureVisible(0, card.center().y(), 0, card.height() / 2);
    });
    return makePanel(layout, 12);
}

QWidget* TrafficPage::makeEditorPanel() {
    auto* layout = new QVBoxLayout;
    layout->setSpacing(4);
    layout->addLayout(makeRow({editorTitle_, withdraw_}));
    layout->addWidget(origin_);
    // Two lines, so that a long reason takes no room from the diagram.
    origin_->setMaximumHeight(2 * origin_->fontMetrics().lineSpacing());
    origin_->setAlignment(Qt::AlignTop);
    QScrollArea* area = makeScrolling(editor_);
    area->setMinimumHeight(146);
    layout->addWidget(area, 1);
    layout->addLayout(makeRow({makeButton(review_, "primary"), makeButton(lift_), nullptr}));
    return makePanel(layout, 12);
}

QWidget* TrafficPage::makePoolPanel() {
    auto* layout = new QVBoxLayout;
    layout->addLayout(makeTabs({{makeButton(tr("Pools compared"), "tab", "tabCompare"), comparison_},
                                {makeButton(tr("Endpoints"), "tab", "tabEndpoints"), endpoints_},
                                {makeButton(tr("Which pool?"), "tab", "tabProbe"), probe_}}));
    for (QWidget* tab : std::initializer_list<QWidget*>{comparison_, endpoints_, probe_}) {
        layout->addWidget(tab, 1);
    }
    QFrame* panel = makePanel(layout, 12);
    panel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    layout->setContentsMargins(12, 6, 12, 10);
    return panel;
}

void TrafficPage::reveal(const std::string& target) { std::tie(route_, group_) = routeAndRest(target); }

void TrafficPage::listRoutes() {
    QStringList titles;
    for (const RouteView& route : snapshot().routes) {
        titles << titleOf(route) + qt(route.name);
    }
    if (std::exchange(listed_, titles) != titles) {
        routes_->clear();
        for (const RouteView& route : snapshot().routes) {
            routes_->addItem(titleOf(route), qt(route.name));
        }
    }
    if (snapshot().findRoute(route_) == nullptr && !snapshot().routes.empty()) {
        route_ = snapshot().routes.front().name;
    }
    routes_->setCurrentIndex(routes_->findData(qt(route_)));
}

void TrafficPage::refresh() {
    listRoutes();
    const RouteView* route = snapshot().findRoute(route_);
    const bool usable = route != nullptr && !route->policy.groups.empty();
    content_->setVisible(usable);
    empty_->setVisible(!usable);
    if (!usable) {
        std::ranges::for_each(actions(), [](QAction* action) { action->setVisible(false); });
        return;
    }
    const RoutePolicy& policy = route->policy;
    if (policy.findGroup(group_) == nullptr) {
        group_ = firstGroupOf(policy);
    }
    for (QAction* action : {review_, newGroup_, editGroup_, removeGroup_, drain_}) {
        action->setVisible(true);
    }
    facts_->setText(factsOf(*route));
    setTextColour(facts_,
                  route->dissenters.empty() && route->answering == route->instances ? colour::muted : colour::warning);
    backToStable_->setText(tr("All back to %1").arg(literalCaption(shortened(qt(policy.stable), 24))));
    backToStable_->setVisible(policy.pools.contains(policy.candidate));
    allowChange(backToStable_, true);
    allowChange(newGroup_, true);
    flows_->allowDragging(desk().whyLocked().isEmpty());
    flows_->show(*route, group_);
    showGroup(*route);
    comparison_->show(*route, group_, *snapshot().events);
    showDrain(*route);
    probe_->show(*route, desk().playback.isLive());
}

void TrafficPage::showDrain(const RouteView& route) {
    endpoints_->show(route);
    const std::string url = endpoints_->chosen();
    drain_->setText(isDraining(route, url) ? tr("Put the endpoint back…") : tr("Drain the endpoint…"));
    allowChange(drain_, !url.empty());
}

void TrafficPage::editGroup(const std::string& group) {
    auto* form = new GroupDialog{sharedSnapshot(), *snapshot().findRoute(route_), group, this};
    connect(form, &GroupDialog::planned, this,
            [this, form](const fleet::ChangePlan& plan) { emit changeRequested(plan, form); });
    form->open();
}

void TrafficPage::showGroup(const RouteView& route) {
    const GroupPolicy& group = *route.policy.findGroup(group_);
    editorTitle_->setText(tr("Reroute %1").arg(qt(group_)));
    editor_->show(route.name, route.policy, group);

    const OverrideKey key = OverrideKey::ofGroup(route.name, group_);
    const fleet::AgentView* holder = nullptr;
    for (const fleet::AgentView& agent : snapshot().agents) {
        if (agent.setup->fileWeights.contains(key.target) &&
            (holder == nullptr || holder->health != fleet::Health::Live)) {
            holder = &agent;
        }
    }
    const std::pair watched{key.target, holder != nullptr && asksWithdrawal(holder->setup->overrides.at(key).value)};
    if (std::exchange(watched_, watched) != watched) {
        withdraw_->setChecked(watched.second);
    }
    const Weights weights = editor_->weights();
    withdraw_->setEnabled(desk().whyLocked().isEmpty() && weights.contains(route.policy.candidate) &&
                          weights.contains(route.policy.stable));
    editor_->setEnabled(desk().whyLocked().isEmpty());
    allowChange(review_, weights != withoutZeros(group.weights) || route.dissenters.contains(group_) ||
                             (withdraw_->isEnabled() && withdraw_->isChecked() != watched.second));
    lift_->setVisible(holder != nullptr);
    allowChange(lift_, true);
    allowChange(editGroup_, !group.match.empty());
    const OverrideKey whole{OverrideKind::Group, key.target};
    const auto editor = std::ranges::find_if(
        snapshot().agents, [&](const fleet::AgentView& agent) { return agent.setup->overrides.contains(whole); });
    const bool isEdited = editor != snapshot().agents.end();
    allowChange(removeGroup_, isEdited);
    if (holder != nullptr) {
        origin_->setText((isEdited ? tr("Beneath, it has %2. Set %1.") : tr("The file says %2. Set %1."))
                             .arg(qt(fleet::describeOrigin(holder->setup->overrides.at(key), *holder)),
                                  qt(describe(holder->setup->fileWeights.at(key.target)))));
    } else {
        origin_->setText(isEdited ? tr("The group was set %1.")
                                        .arg(qt(fleet::describeOrigin(editor->setup->overrides.at(whole), *editor)))
                                  : tr("As in the config file."));
    }
    origin_->setToolTip(literalTooltip(origin_->text()));
}

}  // namespace switchyard::ui
