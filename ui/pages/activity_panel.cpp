#include "ui/pages/activity_panel.h"

#include "ui/charts/bars.h"
#include "ui/charts/legend.h"
#include "ui/charts/ring_dial.h"
#include "ui/charts/state_timeline.h"
#include "ui/charts/time_chart.h"
#include "ui/theme/format.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <switchyard/fleet/analysis/explain.h>

namespace switchyard::ui {
namespace {

Legend* makeBandLegend() {
    Legend::Entries entries;
    for (const Band& band : bands()) {
        entries.emplace_back(band.name(), *band.colour);
    }
    return new Legend{entries};
}

struct FleetLimit {
    double perSecond = 0;
    /// `500/s × 4`, or the sum where instances differ. Empty unless each has one.
    QString words;
};

FleetLimit limitOf(const fleet::ResourceView& resource) {
    FleetLimit total;
    std::set<std::string> each;
    for (const fleet::InstanceView& instance : resource.instances) {
        const std::optional<LimitPolicy>& limit = (instance.policy ? instance.policy : resource.policy)->limit;
        if (instance.condition == fleet::Condition::NoData) {
            continue;
        }
        if (!limit) {
            return {};
        }
        const double perSecond =
            static_cast<double>(limit->rate.permits) / std::chrono::duration<double>{limit->rate.per}.count();
        if (limit->scope == LimitScope::Fleet) {
            return {perSecond, ActivityPanel::tr("%1 shared").arg(qt(describe(limit->rate)))};
        }
        each.insert(describe(limit->rate));
        total.perSecond += perSecond;
    }
    if (each.size() == 1) {
        total.words = qt(*each.begin()) + (resource.answering > 1 ? QString{" × %1"}.arg(resource.answering) : "");
    } else if (!each.empty()) {
        total.words = ActivityPanel::tr("%1/s in all").arg(formatRate(total.perSecond));
    }
    return total;
}

bool isAbout(const fleet::FleetEvent& event, const fleet::ResourceView& resource) {
    if (event.service != resource.key.service ||
        (resource.instances.size() == 1 && !event.isOf(resource.instances.front().name))) {
        return false;
    }
    if (!event.change || event.change->action) {
        return event.subject == resource.key.name || event.kind == nameOf(EventKind::Config);
    }
    return std::ranges::any_of(event.change->steps, [&](const Step& step) {
        if (isOfRoute(step.key.kind)) {
            return step.key.target.starts_with(resource.route + "/");
        }
        return step.key.target == resource.key.name || fleet::degrades(step.key, resource);
    });
}

}  // namespace

ActivityPanel::ActivityPanel(fleet::Playback& playback)
    : playback_{&playback},
      calls_{new TimeChart{"callsChart", tr("Calls per second"), playback}},
      latency_{new TimeChart{"latencyChart", tr("Latency"), playback}},
      timeline_{new StateTimeline},
      ring_{new RingDial},
      totals_{makeParagraph({}, "muted", "totals")} {
    auto* layout = new QVBoxLayout{this};
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addLayout(makeRow({makeLabel(tr("Calls per second"), "heading"), nullptr, makeBandLegend()}));
    layout->addWidget(calls_, 3);
    layout->addLayout(makeRow({makeLabel(tr("Latency"), "heading"), nullptr,
                               new Legend{{{"p50", colour::accent}, {"p99", colour::warning}}}}));
    layout->addWidget(latency_, 2);
    layout->addWidget(makeLabel(tr("State by instance"), "heading"));
    layout->addWidget(timeline_);
    layout->addSpacing(4);
    layout->addWidget(makeLabel(tr("Ring counter"), "heading"));
    layout->addLayout(makeRing());
    layout->addWidget(totals_);
    connect(timeline_, &StateTimeline::instanceChosen, this, &ActivityPanel::instanceChosen);
}

QLayout* ActivityPanel::makeRing() {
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
        figures_.back()->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    }
    return grid;
}

void ActivityPanel::show(const fleet::ResourceView& resource, const fleet::Snapshot& snapshot) {
    timeline_->show(resource, snapshot.gaps);
    showCharts(resource, snapshot);
    showFigures(resource);
}

void ActivityPanel::showCharts(const fleet::ResourceView& resource, const fleet::Snapshot& snapshot) {
    const ResourcePolicy& policy = *resource.policy;
    const fleet::Activity& activity = resource.activity;
    const bool isLastMinute = playback_->isLive() && activity.step == 1;
    const QString noData = tr("No data. %1.").arg(qt(resource.problem));
    const bool isKnown =
        std::ranges::any_of(activity.samples, [](const fleet::Sample& sample) { return sample.seconds > 0; });
    const QString noneThen = isKnown ? tr("No calls in this time.") : tr("Nothing is recorded of this time.");
    const QString noCalls = isLastMinute ? tr("No calls in the last minute.") : noneThen;
    TimeChart::Notes callNotes{
        .markers = markersOf(*snapshot.events, activity.stretch(),
                             [&resource](const fleet::FleetEvent& event) { return isAbout(event, resource); }),
        .whyEmpty = resource.hasData() ? noCalls : noData};
    if (const FleetLimit limit = limitOf(resource);
        !limit.words.isEmpty() && policy.limit && policy.limit->per.empty()) {
        callNotes.levels.push_back({limit.perSecond, tr("limit %1").arg(limit.words), colour::warning});
    }
    calls_->showCalls(activity, std::move(callNotes));

    TimeChart::Notes latencyNotes{.unit = " ms",
                                  .whyEmpty = resource.hasData() ? tr("No call ran in this time.") : noData};
    if (const auto timeout = inMillis(policy.timeout)) {
        latencyNotes.levels.push_back({*timeout, tr("timeout %1").arg(formatLatency(policy.timeout)), colour::bad});
    }
    latency_->showLines(
        activity,
        {measured({"p50", colour::accent}, activity, [](const fleet::Sample& sample) { return inMillis(sample.p50); }),
         measured({"p99", colour::warning}, activity,
                  [](const fleet::Sample& sample) { return inMillis(sample.p99); })},
        std::move(latencyNotes));
}

void ActivityPanel::showFigures(const fleet::ResourceView& resource) {
    const ResourcePolicy& policy = *resource.policy;
    QStringList values;
    for (std::size_t age = 0; age < 4; ++age) {
        values << formatCount(resource.ring.countAt(age));
    }
    const QString limit = limitOf(resource).words;
    values << (limit.isEmpty() ? tr("none") : limit);
    if (policy.limit && !policy.limit->per.empty()) {
        values.last() += "\n" + tr("for each key");
    }
    values << formatCount(static_cast<std::uint64_t>(resource.inFlight));
    if (const auto& bulkhead = resource.patterns.bulkhead) {
        values.last() += tr(" of %1").arg(formatCount(static_cast<std::uint64_t>(bulkhead->limit)));
    }
    for (std::size_t index = 0; index < figures_.size(); ++index) {
        figures_[index]->setText(resource.hasData() ? values[static_cast<qsizetype>(index)] : noFigure());
    }
    ring_->show(resource.ring);

    const std::array<QString, outcomeCount> outcomes{
        tr("%1 ok"),           tr("%1 failed"),        tr("%1 timed out"),       tr("%1 ignored"),
        tr("%1 rate limited"), tr("%1 bulkhead full"), tr("%1 short circuited"), tr("%1 degraded")};
    QStringList parts;
    for (std::size_t index = 0; index < outcomeCount; ++index) {
        if (const std::uint64_t count = resource.totals.outcomes.at(index); count > 0) {
            parts << outcomes.at(index).arg(formatCount(count));
        }
    }
    if (resource.totals.slow > 0 && !parts.isEmpty()) {
        parts.last() += tr("; %1 in all were slow").arg(formatCount(resource.totals.slow));
    }
    totals_->setText(resource.hasData()
                         ? tr("Since the start: %1.").arg(parts.isEmpty() ? tr("no calls") : parts.join(tr(", ")))
                         : "");
}

}  // namespace switchyard::ui
