#include "ui/pages/detail_pane.h"

#include "ui/charts/state_diagram.h"
#include "ui/pages/activity_panel.h"
#include "ui/pages/patterns_panel.h"
#include "ui/theme/format.h"
#include "ui/theme/widgets.h"

#include <switchyard/fleet/analysis/explain.h>

namespace switchyard::ui {

namespace {

bool isListed(const fleet::ResourceView& resource, const QString& url) {
    return std::ranges::count(resource.instances, url.toStdString(), &fleet::InstanceView::url) > 0;
}

}  // namespace

DetailPane::DetailPane(fleet::Playback& playback, QLayout* buttons, QAction* replay)
    : playback_{&playback},
      title_{makeParagraph({}, "title", "detailTitle")},
      instances_{makeChoice("instance", tr("Instance"))},
      nothing_{makeLabel(tr("Select a resource."), "muted")},
      why_{makeParagraph({}, "muted", "why")},
      diagram_{new StateDiagram},
      several_{makeParagraph({}, "warning", "several")},
      activityTab_{makeButton(tr("Activity"), "tab", "tabActivity")},
      patternsTab_{makeButton({}, "tab", "tabPatterns")},
      activity_{new ActivityPanel{playback}},
      patterns_{new PatternsPanel{replay}} {
    why_->setMinimumHeight(50);
    why_->setAlignment(Qt::AlignTop);
    instances_->setFixedWidth(138);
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
    layout->addLayout(makeTabs({{activityTab_, activity_}, {patternsTab_, patterns_}}));
    layout->addWidget(activity_, 1);
    layout->addWidget(patterns_, 1);
    setWidget(content);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(400);
    content->hide();
    (new QVBoxLayout{viewport()})->addWidget(nothing_, 0, Qt::AlignCenter);

    connect(patterns_, &PatternsPanel::discardClicked, this, &DetailPane::discardClicked);
    connect(instances_, &QComboBox::currentIndexChanged, this, &DetailPane::instanceChanged, Qt::QueuedConnection);
    connect(activity_, &ActivityPanel::instanceChosen, this, [this](const QString& url) {
        if (instances_->isEnabled()) {
            instances_->setCurrentIndex(url == instance() ? 0 : instances_->findData(url));
        }
    });
}

QString DetailPane::instance() const { return instances_->currentData().toString(); }

void DetailPane::showCharts() { activityTab_->setChecked(true); }

void DetailPane::showAllInstances() { instances_->setCurrentIndex(0); }

void DetailPane::listInstances(const fleet::ResourceView& resource, bool mayNarrow) {
    instances_->setEnabled(mayNarrow);
    if (std::exchange(service_, resource.key.service) != resource.key.service || !mayNarrow) {
        showAllInstances();
    }
    const QString chosen = instance();
    QList<std::pair<QString, QString>> wanted;
    for (const fleet::InstanceView& one : resource.instances) {
        wanted.emplace_back(qt(one.name), qt(one.url));
    }
    // If it fell back to all instances, so would the next change.
    if (!chosen.isEmpty() && !isListed(resource, chosen)) {
        wanted.emplace_back(instances_->currentText(), chosen);
    }
    if (std::exchange(listed_, wanted) != wanted) {
        const QSignalBlocker quiet{instances_};
        instances_->clear();
        instances_->addItem(tr("All instances"));
        for (const auto& [name, url] : wanted) {
            instances_->addItem(name, url);
        }
        instances_->setCurrentIndex(std::max(instances_->findData(chosen), 0));
    }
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
    nothing_->setVisible(resource == nullptr);
    if (resource == nullptr) {
        return;
    }
    // History has no counts by instance.
    listInstances(*resource, playback_->isLive() && selected <= 1);
    const bool isGone = !instance().isEmpty() && !isListed(*resource, instance());
    const fleet::ResourceView* own = onInstance(*resource, snapshot);
    const fleet::ResourceView& shown = own != nullptr ? *own : *resource;
    title_->setText(breakable(qt(shown.key.describe())));
    several_->setVisible(selected > 1 || isGone);
    several_->setText(isGone ? tr("That instance no longer has this resource. The figures are for all the others.")
                             : tr("%1 resources are selected, and the buttons act on them all.").arg(selected));
    why_->setText(qt(fleet::explain(shown, snapshot)));
    diagram_->setVisible(shown.policy->breaker || shown.condition >= fleet::Condition::HalfOpen);
    diagram_->show(shown);
    const std::vector<fleet::PatternView> patterns = fleet::describePatterns(shown);
    patternsTab_->setText(patterns.empty() ? tr("Patterns") : tr("Patterns (%1)").arg(patterns.size()));
    patterns_->show(shown, patterns);
    activity_->show(shown, snapshot);
}

}  // namespace switchyard::ui
