#pragma once

#include <switchyard/fleet/changes/change_run.h>

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QTreeWidget;

namespace switchyard::ui {

/// Shows what a plan will change and where, asks for a reason, applies it and reports on each instance.
class ChangeDialog : public QDialog {
    Q_OBJECT

public:
    /// Deletes itself when closed.
    ChangeDialog(fleet::Fleet& fleet, fleet::ChangePlan plan, QWidget* parent);

    [[nodiscard]] bool wasSent() const { return wasSent_; }

    /// Does nothing while answers are awaited, so that no result goes unseen.
    void reject() override;

private:
    QWidget* makeTargets();
    QWidget* makeTerms();
    /// Shows the plan as it is for the chosen scope.
    void showPlan();
    void apply();
    void offerOnInstances();
    [[nodiscard]] bool namesAreTyped() const;
    void updateButtons();
    void showResults();

    fleet::Fleet* fleet_;
    fleet::ChangePlan wanted_;
    fleet::ChangePlan plan_;
    bool wasSent_ = false;
    QLabel* effects_;
    QLabel* warnings_;
    QComboBox* scope_ = nullptr;
    QCheckBox* liftMasks_ = nullptr;
    fleet::ChangeRun* run_ = nullptr;
    QTreeWidget* targets_ = nullptr;
    QWidget* terms_ = nullptr;
    QLineEdit* reason_ = nullptr;
    QComboBox* expiry_ = nullptr;
    QCheckBox* movePinned_ = nullptr;
    /// The critical resources whose names must be typed.
    std::set<std::string> critical_;
    QLineEdit* names_ = nullptr;
    QLabel* summary_;
    QPushButton* apply_;
    QPushButton* inMemory_;
    QPushButton* force_;
    QPushButton* onInstances_;
    QPushButton* close_;
};

}  // namespace switchyard::ui
