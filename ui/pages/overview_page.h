#pragma once

#include "ui/pages/page.h"

class QCheckBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QTreeView;

namespace switchyard::ui {

class DetailPane;
class OverviewModel;

/// The fleet's totals, every resource by service, and the selected one in detail.
class OverviewPage : public Page {
    Q_OBJECT

public:
    OverviewPage();
    void setSnapshot(const fleet::SnapshotPtr& snapshot) override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum Card : std::uint8_t { OpenBreakers, Degraded, Calls, Failed, Rejected, CardCount };

    QLayout* makeCards();
    QWidget* makeTable();
    void applyFilter();
    void showCards();
    void showSelection();
    void followTrouble();
    void click(const QModelIndex& index);
    using Planner = std::function<fleet::ChangePlan(const fleet::Snapshot&, const fleet::ResourceView&)>;

    void requestForSelected(const Planner& plan);
    void toggleDegraded(const fleet::ResourceView* resource);
    [[nodiscard]] const fleet::ResourceView* selected() const;

    fleet::SnapshotPtr snapshot_ = std::make_shared<fleet::Snapshot>();
    OverviewModel* model_;
    QLineEdit* filter_;
    QCheckBox* problemsOnly_;
    QTreeView* table_;
    QLabel* notice_;
    QPushButton* addAgent_;
    DetailPane* detail_;
    QWidget* detailPanel_ = nullptr;
    std::array<QLabel*, CardCount> cards_{};
    /// Until the operator touches the table, the detail pane goes to where the trouble is.
    bool operatorHasChosen_ = false;
};

}  // namespace switchyard::ui
