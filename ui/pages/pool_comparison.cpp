#include "ui/pages/pool_comparison.h"

#include "ui/charts/legend.h"
#include "ui/charts/time_chart.h"
#include "ui/theme/banner.h"
#include "ui/theme/format.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <switchyard/fleet/analysis/routing.h>

namespace switchyard::ui {

PoolComparison::PoolComparison(fleet::Playback& playback)
    : verdict_{new Banner{"verdict"}},
      legend_{new Legend},
      failed_{new TimeChart{"failedByPool", tr("Failed, by pool"), playback}},
      latency_{new TimeChart{"latencyByPool", tr("p99, by pool"), playback}} {
    auto* grid = new QGridLayout{this};
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(16);
    grid->setVerticalSpacing(4);
    grid->addWidget(verdict_, 0, 0, 1, 2);
    grid->addWidget(makeLabel(tr("Failed"), "muted"), 1, 0);
    grid->addLayout(makeRow({makeLabel("p99", "muted"), nullptr, legend_}), 1, 1);
    grid->addWidget(failed_, 2, 0);
    grid->addWidget(latency_, 2, 1);
    grid->setRowStretch(2, 1);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
}

void PoolComparison::show(const fleet::RouteView& route, const std::string& selected, const fleet::Events& events) {
    // Bad news is not hidden behind a selection.
    const std::string worse = fleet::groupJudgedWorse(route);
    const std::string& group = worse.empty() ? selected : worse;
    Legend::Entries entries;
    std::vector<Line> failed;
    std::vector<Line> latency;
    fleet::Activity span;
    for (const std::string& name : {route.policy.stable, route.policy.candidate}) {
        if (const auto pool = route.pools.find(name); pool != route.pools.end()) {
            const bool isStable = name == route.policy.stable;
            const Line line{qt(name), colourOfPool(name, route.policy), {}, isStable ? Qt::SolidLine : Qt::DashLine};
            entries.emplace_back((isStable ? "― " : "╌ ") + line.name, line.colour);
            span = pool->second.activity;
            failed.push_back(measured(line, span, [](const fleet::Sample& sample) {
                const auto share = sample.failedShare();
                return share ? std::optional{*share * 100} : std::nullopt;
            }));
            latency.push_back(measured(line, span, [](const fleet::Sample& sample) { return inMillis(sample.p99); }));
        }
    }
    legend_->setEntries(entries);
    if (const auto verdicts = route.verdicts.find(group); verdicts == route.verdicts.end()) {
        verdict_->announce({}, Banner::Mood::Calm);
    } else {
        const Verdict verdict = verdicts->second.front().verdict;
        const Banner::Mood otherwise = verdict == Verdict::NoDifferent ? Banner::Mood::Calm : Banner::Mood::Neutral;
        verdict_->announce(
            tr("%1 for %2: %3")
                .arg(qt(route.policy.candidate), qt(group), qt(fleet::describeVerdicts(verdicts->second))),
            verdict == Verdict::Worse ? Banner::Mood::Alarm : otherwise);
    }
    const std::string prefix = route.name + "/";
    TimeChart::Notes notes{.unit = " %",
                           .markers = markersOf(events, span.stretch(),
                                                [&](const fleet::FleetEvent& event) {
                                                    return event.subject == route.name ||
                                                           event.subject.starts_with(prefix);
                                                }),
                           .whyEmpty = route.answering > 0 ? tr("No guarded call ran in this time.")
                                                           : tr("No data: no caller is answering.")};
    failed_->showLines(span, std::move(failed), notes);
    notes.unit = " ms";
    latency_->showLines(span, std::move(latency), notes);
}

}  // namespace switchyard::ui
