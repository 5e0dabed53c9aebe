#include "ui/pages/traffic_page.h"

#include "ui/charts/flow_diagram.h"
#include "ui/charts/legend.h"
#include "ui/charts/time_chart.h"
#include "ui/pages/weights_editor.h"
#include "ui/theme/format.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <switchyard/fleet/analysis/explain.h>
#include <switchyard/fleet/analysis/routing.h>
#include <switchyard/protocol/route_overrides.h>

#include <QCheckBox>
#include <QComboBox>
#include <QScrollArea>

#include <ranges>

namespace switchyard::ui {
namespace {

using fleet::RouteView;

QScrollArea* scrolling(QWidget* widget) {
    auto* area = new QScrollArea;
    area->setWidget(widget);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

QString titleOf(const RouteView& route) {
    QStringList callers;
    for (const std::string& caller : route.callers) {
        callers << qt(caller);
    }
    return shortened(callers.join(", "), 24) + " › " + shortened(qt(route.name), 28);
}

auto identityOf(const RouteView& route) { return std::tie(route.name, route.callers); }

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
    for (const EndpointState state :
         {EndpointState::Unhealthy, EndpointState::Ejected, EndpointState::Failing, EndpointState::Draining}) {
        if (const auto count =
                std::ranges::count(std::views::values(route.endpoints), state, &fleet::EndpointView::state);
            count > 0) {
            facts << TrafficPage::tr("%1 of %2 endpoints %3")
                         .arg(count)
                         .arg(route.endpoints.size())
                         .arg(qt(std::string{nameOf(state)}));
        }
    }
    return facts.join(" · ");
}

/// The group under trial, if there is one.
std::string firstGroupOf(const RoutePolicy& route) {
    const auto onCandidate = std::ranges::find_if(
        route.groups, [&](const GroupPolicy& group) { return weightOf(group.weights, route.candidate).tenths > 0; });
    return onCandidate != route.groups.end() ? onCandidate->name : route.groups.back().name;
}

}  // namespace

TrafficPage::TrafficPage()
    : content_{new QWidget},
      empty_{makeParagraph(
          tr("No answering agent has a route. Routes are declared under “routes” in a service's config."), "muted")},
      routes_{makeChoice("routes")},
      facts_{makeParagraph({}, "muted", "routeFacts")},
      backToStable_{makeButton({}, "danger", "backToStable")},
      flows_{new FlowDiagram},
      editorTitle_{makeParagraph({}, "heading", "editorTitle")},
      origin_{makeParagraph({}, "muted", "weightsOrigin")},
      verdict_{makeParagraph({}, "muted", "verdict")},
      editor_{new WeightsEditor},
      withdraw_{new QCheckBox{tr("Withdraw if worse")}},
      review_{makeButton(tr("Review change…"), "primary", "review")},
      lift_{makeButton(tr("Return to the file…"), "", "lift")},
      legend_{new Legend},
      failed_{new TimeChart{tr("Failed, by pool")}},
      latency_{new TimeChart{tr("p99, by pool")}} {
    auto* grid = new QGridLayout{content_};
    grid->setContentsMargins({});
    grid->setSpacing(10);
    grid->addWidget(makeFlowPanel(), 0, 0, 1, 2);
    grid->addWidget(makeEditorPanel(), 1, 0);
    grid->addWidget(makeComparisonPanel(), 1, 1);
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

    connect(routes_, &QComboBox::activated, this, &TrafficPage::refresh);
    withdraw_->setObjectName("withdraw");
    connect(withdraw_, &QCheckBox::clicked, this, &TrafficPage::refresh);
    connect(editor_, &WeightsEditor::edited, this, &TrafficPage::refresh);
    connect(flows_, &FlowDiagram::groupChosen, this, [this](const QString& group) {
        group_ = group.toStdString();
        refresh();
    });
    onClick(backToStable_, [this](const RouteView& route) { return fleet::planBackToStable(*snapshot_, route); });
    onClick(review_, [this](const RouteView& route) {
        return fleet::planWeights(*snapshot_, route, group_, editor_->weights(),
                                  withdraw_->isEnabled() && withdraw_->isChecked());
    });
    onClick(lift_, [this](const RouteView& route) { return fleet::planFileWeights(*snapshot_, route, group_); });
}

void TrafficPage::onClick(QPushButton* button, std::function<fleet::ChangePlan(const RouteView&)> plan) {
    connect(button, &QPushButton::clicked, this, [this, plan = std::move(plan)] {
        if (const RouteView* route = snapshot_->findRoute(routes_->currentData().toString().toStdString())) {
            emit changeRequested(plan(*route));
        }
    });
}

QWidget* TrafficPage::makeFlowPanel() {
    routes_->setAccessibleName(tr("Route"));
    routes_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    routes_->setMaximumWidth(420);
    auto* layout = new QVBoxLayout;
    layout->addLayout(makeRow({routes_, facts_, backToStable_}));
    layout->addWidget(scrolling(flows_), 1);
    return makePanel(layout, 14);
}

QWidget* TrafficPage::makeEditorPanel() {
    auto* layout = new QVBoxLayout;
    layout->addWidget(editorTitle_);
    layout->addWidget(origin_);
    QScrollArea* area = scrolling(editor_);
    area->setMinimumHeight(160);
    layout->addWidget(area, 1);
    layout->addLayout(makeRow({review_, lift_, nullptr, withdraw_}));
    return makePanel(layout, 14);
}

QWidget* TrafficPage::makeComparisonPanel() {
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(16);
    grid->addLayout(makeRow({makeLabel(tr("Pools compared"), "heading"), nullptr, legend_}), 0, 0, 1, 2);
    grid->addWidget(makeLabel(tr("Failed"), "muted"), 1, 0);
    grid->addWidget(makeLabel(tr("p99"), "muted"), 1, 1);
    grid->addWidget(failed_, 2, 0);
    grid->addWidget(latency_, 2, 1);
    grid->addWidget(verdict_, 3, 0, 1, 2);
    grid->setRowStretch(2, 1);
    return makePanel(grid, 14);
}

void TrafficPage::setSnapshot(const fleet::SnapshotPtr& snapshot) {
    if (!std::ranges::equal(snapshot->routes, snapshot_->routes, {}, identityOf, identityOf)) {
        const QVariant current = routes_->currentData();
        routes_->clear();
        for (const RouteView& route : snapshot->routes) {
            routes_->addItem(titleOf(route), qt(route.name));
        }
        routes_->setCurrentIndex(std::max(routes_->findData(current), 0));
    }
    snapshot_ = snapshot;
    refresh();
}

void TrafficPage::refresh() {
    const RouteView* route = snapshot_->findRoute(routes_->currentData().toString().toStdString());
    const bool usable = route != nullptr && !route->policy.groups.empty();
    content_->setVisible(usable);
    empty_->setVisible(!usable);
    if (!usable) {
        return;
    }
    const RoutePolicy& policy = route->policy;
    if (policy.findGroup(group_) == nullptr) {
        group_ = firstGroupOf(policy);
    }
    facts_->setText(factsOf(*route));
    setTextColour(facts_,
                  route->dissenters.empty() && route->answering == route->instances ? colour::muted : colour::warning);
    backToStable_->setText(tr("All back to %1").arg(literalCaption(shortened(qt(policy.stable), 24))));
    backToStable_->setVisible(policy.pools.contains(policy.candidate));
    flows_->show(*route, group_);
    showGroup(*route);
    showComparison(*route);
}

void TrafficPage::showGroup(const RouteView& route) {
    const GroupPolicy& group = *route.policy.findGroup(group_);
    editorTitle_->setText(tr("Reroute %1").arg(qt(group_)));
    editor_->show(route.name, route.policy, group);

    const OverrideKey key = OverrideKey::ofGroup(route.name, group_);
    const fleet::AgentView* holder = nullptr;
    for (const fleet::AgentView& agent : snapshot_->agents) {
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
    withdraw_->setEnabled(weights.contains(route.policy.candidate) && weights.contains(route.policy.stable));
    review_->setEnabled(weights != withoutZeros(group.weights) || route.dissenters.contains(group_) ||
                        (withdraw_->isEnabled() && withdraw_->isChecked() != watched.second));
    lift_->setVisible(holder != nullptr);
    origin_->setText(holder == nullptr ? tr("As in the config file.")
                                       : tr("Set %1. The file says %2.")
                                             .arg(qt(fleet::describeOrigin(holder->setup->overrides.at(key), *holder)),
                                                  qt(describe(holder->setup->fileWeights.at(key.target)))));
}

void TrafficPage::showComparison(const RouteView& route) {
    Legend::Entries entries;
    std::vector<TimeChart::Line> failed;
    std::vector<TimeChart::Line> latency;
    for (const std::string& name : {route.policy.stable, route.policy.candidate}) {
        if (const auto pool = route.pools.find(name); pool != route.pools.end()) {
            const QColor ink = entries.emplace_back(qt(name), colourOfPool(name, route.policy)).second;
            failed.push_back(lineOf(pool->second.activity, ink, [](const fleet::Sample& second) {
                const auto share = second.failedShare();
                return share ? std::optional{*share * 100} : std::nullopt;
            }));
            latency.push_back(
                lineOf(pool->second.activity, ink, [](const fleet::Sample& second) { return inMillis(second.p99); }));
        }
    }
    legend_->setEntries(entries);
    const auto verdicts = route.verdicts.find(group_);
    verdict_->setVisible(verdicts != route.verdicts.end());
    if (verdicts != route.verdicts.end()) {
        verdict_->setText(
            tr("%1 for %2: %3")
                .arg(qt(route.policy.candidate), qt(group_), qt(fleet::describeVerdicts(verdicts->second))));
        setTextColour(verdict_, verdicts->second.front().verdict == Verdict::Worse ? colour::warning : colour::muted);
    }
    const QString whyEmpty =
        route.answering > 0 ? tr("No guarded call ran in the last minute.") : tr("No data: no caller is answering.");
    failed_->showLines(failed, {.unit = " %", .whyEmpty = whyEmpty});
    latency_->showLines(latency, {.unit = " ms", .whyEmpty = whyEmpty});
}

}  // namespace switchyard::ui
