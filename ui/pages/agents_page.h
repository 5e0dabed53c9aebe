#pragma once

#include "ui/pages/page.h"

class QPushButton;
class QTreeView;

namespace switchyard::ui {

class AgentsModel;

/// Every address that the console polls, and how that is going.
class AgentsPage : public Page {
    Q_OBJECT

public:
    AgentsPage();
    void setSnapshot(const fleet::SnapshotPtr& snapshot) override;

signals:
    void removalRequested(const QString& url);

private:
    [[nodiscard]] QString selectedUrl() const;

    AgentsModel* model_;
    QTreeView* table_;
};

}  // namespace switchyard::ui
