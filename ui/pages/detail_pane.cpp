#include "ui/pages/detail_pane.h"

#include "ui/charts/state_diagram.h"
#include "ui/pages/activity_panel.h"
#include "ui/pages/patterns_panel.h"
#include "ui/theme/format.h"
#include "ui/theme/widgets.h"

#include <switchyard/fleet/analysis/explain.h>

namespace switchyard::ui {

DetailPane::DetailPane(fleet::Playback& playback, QLayout* buttons, QAction* replay)
    : playback_{&playback},
      title_{makeParagraph({}, "title", "detailTitle")},
      instances_{makeChoice("instance", tr("Instance"))},
      why_{makeParagraph({}, "muted", "why")},
      diagram_{new StateDiagram},
      several_{makeParagraph({}, "warning", "several")},
      patternsTab_{makeButton({}, "tab", "tabPatterns")},
      activity_{new ActivityPanel{playback}},
      patterns_{new PatternsPanel{replay}} {
    why_->setMinimumHeight(50);
    why_->setAlignment(Qt::AlignTop);
    instances_->setFixedWidth(138);
    instances_->addItem(tr("All instances"));
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout{content};
    layout->setContentsMargins(14, 10, 14, 10);
    layout->setSpacing(6);
    layout->addLayout(makeRow({title_, instances_}));
    // Above all that can change its height, so that they stay under the pointer.
    layout->addLayout(buttons);
    layout->addWidget(several_);
    layout->addWidget(why_);
    layout->addWidget(diagram_);
    layout->addLayout(
        makeTabs({{makeButton(tr("Activity"), "tab", "tabActivity"), activity_}, {patternsTab_, patterns_}}));
    layout->addWidget(activity_, 1);
    layout->addWidget(patterns_, 1);
    setWidget(content);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(400);
    content->hide();

    connect(patterns_, &PatternsPanel::discardClicked, this, &DetailPane::discardClicked);
    connect(instances_, &QComboBox::currentIndexChanged, this, &DetailPane::instanceChanged, Qt::QueuedConnection);
    connect(activity_, &ActivityPanel::instanceChosen, this, [this](const QString& url) {
        if (instances_->isEnabled()) {
            instances_->setCurrentIndex(url == instance() ? 0 : instances_->findData(url));
        }
    });
}

QString DetailPane::instance() const { return instances_->currentData().toString(); }

void DetailPane::listInstances(const fleet::ResourceView* resource, bool mayNarrow) {
    const auto all = resource == nullptr || !mayNarrow ? std::span<const fleet::InstanceView>{} : resource->instances;
    QStringList urls;
    std::ranges::transform(all, std::back_inserter(urls), qt, &fleet::InstanceView::url);
    instances_->setEnabled(!all.empty());
    if (std::exchange(listed_, urls) == urls) {
        return;
    }
    const QString chosen = instance();
    while (instances_->count() > 1) {
        instances_->removeItem(instances_->count() - 1);
    }
    for (const fleet::InstanceView& one : all) {
        instances_->addItem(qt(one.name), qt(one.url));
    }
    instances_->setCurrentIndex(std::max(instances_->findData(chosen), 0));
}

const fleet::ResourceView* DetailPane::onInstance(const fleet::ResourceView& resource,
                                                  const fleet::Snapshot& snapshot) const {
    if (!snapshot.focus) {
        return nullptr;
    }
    const auto own = std::ranges::find(snapshot.focus->resources, resource.key, &fleet::ResourceView::key);
    const bool isChosen = own != snapshot.focus->resources.end() && qt(own->instances.at(0).url) == instance();
    return isChosen ? &*own : nullptr;
}

void DetailPane::show(const fleet::ResourceView* resource, const fleet::Snapshot& snapshot, std::size_t selected) {
    widget()->setVisible(resource != nullptr);
    // History has no counts by instance.
    listInstances(resource, playback_->isLive() && selected <= 1);
    if (resource == nullptr) {
        return;
    }
    const fleet::ResourceView* own = onInstance(*resource, snapshot);
    const fleet::ResourceView& shown = own != nullptr ? *own : *resource;
    title_->setText(breakable(qt(shown.key.describe())));
    several_->setVisible(selected > 1);
    several_->setText(tr("%1 resources are selected, and the buttons act on them all.").arg(selected));
    why_->setText(qt(fleet::explain(shown, snapshot)));
    diagram_->setVisible(shown.policy->breaker || shown.condition >= fleet::Condition::HalfOpen);
    diagram_->show(shown);
    const std::vector<fleet::PatternView> patterns = fleet::describePatterns(shown);
    patternsTab_->setText(patterns.empty() ? tr("Patterns") : tr("Patterns (%1)").arg(patterns.size()));
    patterns_->show(shown, patterns);
    activity_->show(shown, snapshot);
}

}  // namespace switchyard::ui
