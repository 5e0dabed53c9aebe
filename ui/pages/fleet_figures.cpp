#include "ui/pages/fleet_figures.h"

#include "ui/theme/format.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

namespace switchyard::ui {

FleetFigures::FleetFigures() {
    QHBoxLayout* row = makeRow({});
    row->setContentsMargins({});
    setLayout(row);
    const std::array<std::pair<QString, const char*>, CardCount> names{{{tr("Open breakers"), "openBreakers"},
                                                                        {tr("Degraded"), "degradedCount"},
                                                                        {tr("Calls / s"), "callRate"},
                                                                        {tr("Failed"), "failedShare"},
                                                                        {tr("Rejected"), "rejectedShare"}}};
    for (std::size_t card = 0; card < CardCount; ++card) {
        auto* layout = new QVBoxLayout;
        layout->setSpacing(0);
        layout->addWidget(makeLabel(names.at(card).first, "muted"));
        layout->addWidget(cards_.at(card) = makeLabel({}, "figure", names.at(card).second));
        cards_.at(card)->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        row->addWidget(makePanel(layout, 8), 1);
        layout->setContentsMargins(12, 7, 4, 6);
    }
}

void FleetFigures::show(const fleet::Snapshot& snapshot) {
    std::uint64_t open = 0;
    std::uint64_t degraded = 0;
    double rate = 0;
    fleet::Sample recent;
    bool anyData = false;
    for (const fleet::ServiceView& service : snapshot.services) {
        for (const fleet::ResourceView& resource : service.resources) {
            if (resource.hasData()) {
                anyData = true;
                open += resource.condition >= fleet::Condition::HalfOpen ? 1 : 0;
                degraded += resource.degradedOn > 0 || resource.condition == fleet::Condition::Aside ? 1 : 0;
                rate += resource.activity.rate();
                recent.counts += resource.activity.recent.counts;
            }
        }
    }
    const auto set = [&](Card card, const QString& text, bool alarming, const QColor& alarm) {
        cards_.at(card)->setText(anyData ? text : noFigure());
        setTextColour(cards_.at(card), alarming ? alarm : colour::text);
    };
    const auto attempts = static_cast<double>(recent.counts.attempts());
    const auto rejected =
        attempts > 0 ? std::optional{static_cast<double>(recent.counts.rejected()) / attempts} : std::nullopt;
    set(OpenBreakers, formatCount(open), open > 0, colour::bad);
    set(Degraded, formatCount(degraded), degraded > 0, colour::degraded);
    set(Calls, formatRate(rate), false, {});
    set(Failed, formatShare(recent.failedShare()), recent.failedShare() >= 0.01, colour::bad);
    set(Rejected, formatShare(rejected), rejected >= 0.01, colour::warning);
}

}  // namespace switchyard::ui
