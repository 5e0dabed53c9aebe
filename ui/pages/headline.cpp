#include "ui/pages/headline.h"

#include "ui/theme/format.h"
#include "ui/theme/widgets.h"

#include <switchyard/fleet/analysis/holdings.h>

#include <switchyard/fleet/analysis/explain.h>
#include <switchyard/fleet/analysis/routing.h>

namespace switchyard::ui {

Headline::Headline(const char* objectName)
    : button_{makeButton(tr("Show"), "small", qPrintable(QString{objectName} + "Show"))},
      banner_{new Banner{objectName, {button_}}} {
    auto* layout = new QVBoxLayout{this};
    layout->setContentsMargins({});
    layout->addWidget(banner_);
    setFixedHeight(46);
    connect(button_, &QPushButton::clicked, this, [this] { emit witnessChosen(fleet::ResourceKey{witness_}); });
}

void Headline::show(const std::vector<fleet::Origin>& origins, const fleet::Snapshot& snapshot) {
    witness_ = {};
    setToolTip({});
    if (!origins.empty()) {
        showOrigins(origins);
    } else if (!showLesserTrouble(snapshot)) {
        showCalm(snapshot);
    }
    button_->setVisible(!witness_.name.empty());
}

void Headline::showOrigins(const std::vector<fleet::Origin>& origins) {
    QStringList sentences;
    QStringList others;
    for (const fleet::Origin& origin : std::span{origins}.first(std::min<std::size_t>(origins.size(), 8))) {
        sentences << qt(origin.service + ": " + origin.evidence);
        others << qt(origin.service);
    }
    setToolTip(literalTooltip(sentences.join('\n')));
    witness_ = origins.front().witness;
    const QString first = shortened(others.takeFirst(), 40);
    const QString also = others.isEmpty() ? "" : tr(" (also %1)").arg(shortened(others.join(", "), 40));
    banner_->announce(tr("Likely origin: %1%2. %3").arg(first, also, qt(origins.front().evidence)),
                      Banner::Mood::Alarm);
}

bool Headline::showLesserTrouble(const fleet::Snapshot& snapshot) {
    for (const fleet::RouteView& route : snapshot.routes) {
        if (const std::string group = fleet::groupJudgedWorse(route); !group.empty()) {
            witness_ = {{}, route.name + "/" + group};
            banner_->announce(tr("On the route %1, %2 is worse than %3 for the group %4.")
                                  .arg(qt(route.name), qt(route.policy.candidate), qt(route.policy.stable), qt(group)),
                              Banner::Mood::Alarm);
            return true;
        }
    }
    for (const fleet::ServiceView& service : snapshot.services) {
        const auto stuck =
            std::ranges::find(service.resources, fleet::Condition::Stuck, &fleet::ResourceView::condition);
        if (stuck != service.resources.end()) {
            witness_ = stuck->key;
            banner_->announce(qt(stuck->key.describe() + ": " + fleet::explain(*stuck, snapshot)), Banner::Mood::Alarm);
            return true;
        }
    }
    return false;
}

void Headline::showCalm(const fleet::Snapshot& snapshot) {
    QStringList silent;
    for (const fleet::AgentView& agent : snapshot.agents) {
        if (agent.counts() && agent.health != fleet::Health::Live) {
            silent << qt(agent.name());
        }
    }
    std::ptrdiff_t others = 0;
    for (const fleet::ServiceView& service : snapshot.services) {
        others += std::ranges::count_if(service.resources, [](const fleet::ResourceView& resource) {
            return resource.condition >= fleet::Condition::Limiting;
        });
    }
    if (!silent.isEmpty() && fleet::answeringAgents(snapshot).empty()) {
        banner_->announce(tr("No agent is answering, so nothing is known."), Banner::Mood::Alarm);
    } else if (!silent.isEmpty()) {
        banner_->announce(tr("No failing resource is seen, but there is no data from %1.")
                              .arg(silent.size() <= 3 ? shortened(silent.join(", "), 100)
                                                      : formatInstances(static_cast<int>(silent.size()))),
                          Banner::Mood::Wary);
    } else if (others > 0) {
        banner_->announce(
            tr("No resource is failing. Resources that are limiting, degraded or held up: %1.").arg(others),
            Banner::Mood::Wary);
    } else {
        banner_->announce(snapshot.services.empty() ? "" : tr("No resource is failing."), Banner::Mood::Calm);
    }
}

}  // namespace switchyard::ui
