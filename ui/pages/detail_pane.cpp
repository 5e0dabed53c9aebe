#include "ui/pages/detail_pane.h"

#include "ui/charts/legend.h"
#include "ui/charts/ring_dial.h"
#include "ui/charts/state_diagram.h"
#include "ui/charts/state_timeline.h"
#include "ui/charts/time_chart.h"
#include "ui/pages/patterns_panel.h"
#include "ui/theme/format.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <switchyard/fleet/analysis/explain.h>

#include <QCoreApplication>

namespace switchyard::ui {
namespace {

using fleet::Condition;

Legend* makeBandLegend() {
    Legend::Entries entries;
    for (const Band& band : bands()) {
        entries.emplace_back(QCoreApplication::translate("Band", band.name), band.colour);
    }
    return new Legend{entries};
}

/// One for each outage: neither a failed probe nor the next instance to trip gets another.
std::vector<TimeChart::Rule> openingsOf(const fleet::ResourceView& resource) {
    std::set<std::int64_t> openings;
    for (const fleet::InstanceView& instance : resource.instances) {
        for (std::size_t index = 1; index < instance.timeline.size(); ++index) {
            const Condition before = instance.timeline[index - 1].condition;
            if (instance.timeline[index].condition == Condition::Open && before != Condition::HalfOpen &&
                before != Condition::NoData && before != Condition::Degraded) {
                openings.insert(instance.timeline[index].second - resource.activity.endSecond + fleet::chartSeconds);
            }
        }
    }
    std::vector<TimeChart::Rule> rules;
    for (const std::int64_t second : openings) {
        const auto position = static_cast<double>(second);
        if (second >= 0 && second <= fleet::chartSeconds && (rules.empty() || position > rules.back().position + 9)) {
            rules.push_back({Qt::Vertical, position, DetailPane::tr("opened"), colour::text});
        }
    }
    return rules;
}

QString timesInstances(const QString& each, int instances) {
    return instances > 1 ? QString{"%1 × %2"}.arg(each).arg(instances) : each;
}

}  // namespace

DetailPane::DetailPane()
    : title_{makeParagraph({}, "title", "detailTitle")},
      why_{makeParagraph({}, "muted", "why")},
      diagram_{new StateDiagram},
      degrade_{makeButton(tr("Degrade…"), "degrade", "degrade")},
      restore_{makeButton(tr("Restore…"), "primary", "restore")},
      reset_{makeButton(tr("Reset…"), "", "reset")},
      patternsTab_{makeButton({}, "tab", "tabPatterns")},
      patterns_{new PatternsPanel},
      calls_{new TimeChart{tr("Calls per second")}},
      latency_{new TimeChart{tr("Latency")}},
      timeline_{new StateTimeline},
      ring_{new RingDial},
      totals_{makeParagraph({}, "muted", "totals")} {
    calls_->setObjectName("callsChart");
    why_->setMinimumHeight(50);
    why_->setAlignment(Qt::AlignTop);
    title_->setMinimumHeight(degrade_->sizeHint().height());

    auto* content = new QWidget;
    auto* layout = new QVBoxLayout{content};
    layout->setContentsMargins(14, 10, 14, 10);
    layout->setSpacing(5);
    layout->addLayout(makeRow({title_, reset_, degrade_, restore_}));
    layout->addWidget(why_);
    layout->addWidget(diagram_);
    QWidget* activity = makeActivity();
    layout->addLayout(makeTabs());
    layout->addWidget(activity, 1);
    layout->addWidget(patterns_, 1);
    patterns_->hide();
    setWidget(content);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(410);
    content->hide();
    connect(degrade_, &QPushButton::clicked, this, &DetailPane::degradeClicked);
    connect(restore_, &QPushButton::clicked, this, &DetailPane::restoreClicked);
    connect(reset_, &QPushButton::clicked, this, &DetailPane::resetClicked);
    connect(patterns_, &PatternsPanel::replayClicked, this, &DetailPane::replayClicked);
    connect(patterns_, &PatternsPanel::discardClicked, this, &DetailPane::discardClicked);
    connect(patternsTab_, &QPushButton::toggled, activity, &QWidget::setHidden);
    connect(patternsTab_, &QPushButton::toggled, patterns_, &QWidget::setVisible);
}

QLayout* DetailPane::makeTabs() {
    QPushButton* activityTab = makeButton(tr("Activity"), "tab", "tabActivity");
    for (QPushButton* tab : {activityTab, patternsTab_}) {
        tab->setCheckable(true);
        tab->setAutoExclusive(true);
    }
    activityTab->setChecked(true);
    QHBoxLayout* row = makeRow({activityTab, patternsTab_});
    row->setSpacing(0);
    row->setContentsMargins(0, 0, 0, 4);
    return row;
}

QWidget* DetailPane::makeActivity() {
    auto* activity = new QWidget;
    auto* layout = new QVBoxLayout{activity};
    layout->setContentsMargins({});
    layout->setSpacing(5);
    layout->addLayout(makeRow({makeLabel(tr("Calls per second"), "heading"), nullptr, makeBandLegend()}));
    layout->addWidget(calls_, 3);
    layout->addLayout(makeRow({makeLabel(tr("Latency"), "heading"), nullptr,
                               new Legend{{{"p50", colour::accent}, {"p99", colour::warning}}}}));
    layout->addWidget(latency_, 2);
    layout->addWidget(makeLabel(tr("State by instance"), "heading"));
    layout->addWidget(timeline_);
    layout->addSpacing(6);
    layout->addWidget(makeLabel(tr("Ring counter"), "heading"));
    layout->addLayout(makeRing());
    layout->addSpacing(4);
    layout->addWidget(totals_);
    return activity;
}

QLayout* DetailPane::makeRing() {
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(2);
    grid->setColumnMinimumWidth(1, 22);
    grid->setColumnStretch(3, 1);
    const QStringList names{
        tr("This second, so far"), tr("1 s ago"), tr("2 s ago"), tr("3 s ago"), tr("Limit"), tr("In flight")};
    grid->addWidget(ring_, 0, 0, static_cast<int>(names.size()), 1);
    for (int row = 0; const QString& name : names) {
        grid->addWidget(makeLabel(name, "muted"), row, 2);
        grid->addWidget(figures_.emplace_back(makeLabel({}, "heading")), row++, 3, Qt::AlignRight);
    }
    return grid;
}

void DetailPane::show(const fleet::ResourceView* resource, const fleet::Snapshot& snapshot) {
    widget()->setVisible(resource != nullptr);
    if (resource == nullptr) {
        return;
    }
    title_->setText(breakable(qt(resource->key.service + " › " + resource->key.name)));
    why_->setText(qt(fleet::explain(*resource, snapshot)));
    diagram_->setVisible(resource->policy->breaker || resource->condition >= Condition::HalfOpen);
    diagram_->show(*resource);
    degrade_->setVisible(resource->policy->degradable && resource->degradedOn < resource->answering);
    restore_->setVisible(resource->degradedOn > 0);
    reset_->setVisible(std::ranges::any_of(resource->instances, [](const fleet::InstanceView& instance) {
        return instance.condition != Condition::NoData && instance.breaker.state != BreakerState::Closed &&
               !instance.breaker.forced;
    }));
    const std::vector<fleet::PatternView> patterns = fleet::describePatterns(*resource);
    patternsTab_->setText(patterns.empty() ? tr("Patterns") : tr("Patterns (%1)").arg(patterns.size()));
    patterns_->show(*resource, patterns);
    timeline_->show(*resource);
    showCharts(*resource);
    showFigures(*resource);
}

void DetailPane::showCharts(const fleet::ResourceView& resource) {
    const ResourcePolicy& policy = *resource.policy;
    const QString noData = tr("No data. %1.").arg(qt(resource.problem));
    TimeChart::Notes callNotes{.rules = openingsOf(resource),
                               .whyEmpty = resource.hasData() ? tr("No calls in the last minute.") : noData};
    if (policy.limit && policy.limit->per.empty() && resource.hasData()) {
        const double each = static_cast<double>(policy.limit->rate.permits) /
                            std::chrono::duration<double>{policy.limit->rate.per}.count();
        callNotes.rules.push_back({Qt::Horizontal, each * resource.answering, tr("limit"), colour::warning});
    }
    calls_->showCalls(resource.activity, callNotes);

    TimeChart::Notes latencyNotes{.unit = " ms",
                                  .whyEmpty = resource.hasData() ? tr("No call ran in the last minute.") : noData};
    if (const auto timeout = inMillis(policy.timeout)) {
        latencyNotes.rules.push_back({Qt::Horizontal, *timeout, tr("timeout"), colour::bad});
    }
    latency_->showLines(
        {lineOf(resource.activity, colour::accent, [](const fleet::Sample& second) { return inMillis(second.p50); }),
         lineOf(resource.activity, colour::warning, [](const fleet::Sample& second) { return inMillis(second.p99); })},
        latencyNotes);
}

void DetailPane::showFigures(const fleet::ResourceView& resource) {
    const ResourcePolicy& policy = *resource.policy;
    QStringList values;
    for (std::size_t age = 0; age < 4; ++age) {
        values << formatCount(resource.ring.countAt(age));
    }
    values << (policy.limit ? timesInstances(qt(describe(policy.limit->rate)), resource.answering) : tr("none"));
    if (policy.limit && !policy.limit->per.empty()) {
        values.last() += tr(", each key");
    }
    values << formatCount(static_cast<std::uint64_t>(resource.inFlight));
    if (const auto& bulkhead = resource.patterns.bulkhead) {
        values.last() += tr(" of %1").arg(formatCount(static_cast<std::uint64_t>(bulkhead->limit)));
    }
    for (std::size_t index = 0; index < figures_.size(); ++index) {
        figures_[index]->setText(resource.hasData() ? values[static_cast<qsizetype>(index)] : noFigure());
    }
    ring_->show(resource.ring);

    QStringList parts;
    for (std::size_t index = 0; index < outcomeCount; ++index) {
        if (const std::uint64_t count = resource.totals.outcomes.at(index); count > 0) {
            parts << formatCount(count) + " " + qt(nameOf(static_cast<Outcome>(index))).replace('_', ' ');
        }
    }
    if (resource.totals.slow > 0 && !parts.isEmpty()) {
        parts.last() += tr("; %1 in all were slow").arg(formatCount(resource.totals.slow));
    }
    totals_->setText(
        resource.hasData() ? tr("Since the start: %1.").arg(parts.isEmpty() ? tr("no calls") : parts.join(", ")) : "");
}

}  // namespace switchyard::ui
