#include "ui/pages/page.h"

namespace switchyard::ui {

QString Desk::whyLocked() const {
    if (!playback.isLive()) {
        return Page::tr("Nothing can be changed while you look at the past.");
    }
    return book.environment().look.readOnly ? Page::tr("This environment is read-only.") : "";
}

void Page::present(const Filter& filter) {
    // Widgets point into the old snapshot until they are refreshed.
    const fleet::SnapshotPtr old = std::exchange(snapshot_, desk_.playback.snapshot());
    filter_ = filter;
    refresh();
}

void Page::allowChange(QAction* action, bool applies) const {
    const QString why = desk_.whyLocked();
    action->setEnabled(applies && why.isEmpty());
    action->setStatusTip(why);
}

}  // namespace switchyard::ui
