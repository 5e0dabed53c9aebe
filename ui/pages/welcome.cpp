#include "ui/pages/welcome.h"

#include "ui/theme/widgets.h"

namespace switchyard::ui {

Welcome::Welcome(const QList<QAction*>& offers)
    : title_{makeLabel({}, "figure")}, notice_{makeParagraph({}, "muted", "notice")}, offers_{new QWidget} {
    QHBoxLayout* row = makeRow({nullptr});
    offers_->setLayout(row);
    for (QAction* offer : offers) {
        QPushButton* button = makeButton(offer, offer == offers.front() ? "primary" : "");
        button->setObjectName(offer->objectName() + "First");
        button->setAutoDefault(true);
        row->addWidget(button);
        setFocusProxy(focusProxy() == nullptr ? button : focusProxy());
    }
    row->addStretch();
    title_->setAlignment(Qt::AlignCenter);
    notice_->setAlignment(Qt::AlignCenter);
    auto* column = new QVBoxLayout;
    column->setSpacing(14);
    column->addStretch(2);
    column->addWidget(title_);
    column->addWidget(notice_);
    column->addWidget(offers_);
    column->addStretch(3);
    auto* layout = new QVBoxLayout{this};
    layout->setContentsMargins({});
    layout->addWidget(makePanel(column, 40));
}

void Welcome::show(const fleet::Snapshot& snapshot, bool live) {
    const bool isFirstRun = live && snapshot.agents.empty();
    offers_->setVisible(isFirstRun);
    title_->setText(isFirstRun ? tr("Welcome to Switchyard") : tr("No data"));
    if (isFirstRun) {
        notice_->setText(
            tr("There are no agents yet. Each service that embeds Switchyard runs one, by default at "
               "http://127.0.0.1:7700.\nThe demo is a small shop on this machine, in which things break "
               "by themselves."));
    } else if (snapshot.agents.empty()) {
        notice_->setText(tr("Nothing was recorded at that time."));
    } else {
        const fleet::AgentView& first = snapshot.agents.front();
        notice_->setText(tr("No agent has answered yet.\n%1: %2\nThe Agents page lists them all, and can set a token.")
                             .arg(qt(first.url), describeState(first)));
    }
}

}  // namespace switchyard::ui
