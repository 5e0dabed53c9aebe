#include "ui/pages/headline.h"

#include "ui/theme/format.h"
#include "ui/theme/widgets.h"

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
    button_->setVisible(!origins.empty());
    QStringList sentences;
    for (const fleet::Origin& origin : std::span{origins}.first(std::min<std::size_t>(origins.size(), 8))) {
        sentences << qt(origin.service + ": " + origin.evidence);
    }
    setToolTip(sentences.isEmpty() ? "" : literalTooltip(sentences.join('\n')));
    if (!origins.empty()) {
        const fleet::Origin& first = origins.front();
        witness_ = first.witness;
        const QString others = origins.size() > 1 ? tr(" (and %1 more)").arg(origins.size() - 1) : "";
        banner_->announce(
            tr("Likely origin: %1%2. %3").arg(shortened(qt(first.service), 40), others, qt(first.evidence)),
            Banner::Mood::Alarm);
        return;
    }
    const auto silent = std::ranges::count_if(snapshot.agents, [](const fleet::AgentView& agent) {
        return agent.counts() && agent.health != fleet::Health::Live;
    });
    std::ptrdiff_t others = 0;
    for (const fleet::ServiceView& service : snapshot.services) {
        others += std::ranges::count_if(service.resources, [](const fleet::ResourceView& resource) {
            return resource.condition >= fleet::Condition::Limiting;
        });
    }
    if (silent > 0) {
        banner_->announce(
            tr("No failing call is seen, but there is no data from %1.").arg(formatInstances(static_cast<int>(silent))),
            Banner::Mood::Wary);
    } else if (others > 0) {
        banner_->announce(tr("No call is failing. Resources that are limiting, degraded or held up: %1.").arg(others),
                          Banner::Mood::Wary);
    } else {
        banner_->announce(snapshot.services.empty() ? "" : tr("No call is failing."), Banner::Mood::Calm);
    }
}

}  // namespace switchyard::ui
