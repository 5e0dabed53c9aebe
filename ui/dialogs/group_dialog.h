#pragma once

#include <switchyard/fleet/changes/change_plan.h>

#include <QDialog>

class QComboBox;
class QGridLayout;
class QLabel;
class QLineEdit;

namespace switchyard::ui {

/// Adds a traffic group, or changes which requests belong to one. It is checked at each key press.
class GroupDialog : public QDialog {
    Q_OBJECT

public:
    /// The route must be in the snapshot. With no name, it is for a new group. Deletes itself when closed.
    GroupDialog(fleet::SnapshotPtr snapshot, const fleet::RouteView& route, const std::string& group, QWidget* parent);

signals:
    void planned(const switchyard::fleet::ChangePlan& plan);

private:
    enum class Test : std::uint8_t { OneOf, Prefix, Range };

    struct Clause {
        QLineEdit* attribute;
        QComboBox* test;
        QLineEdit* values;
    };

    void addClause(const std::string& attribute = {}, Test test = Test::OneOf,
                   const std::vector<std::string>& values = {});
    /// Throws `InvalidValue`.
    [[nodiscard]] GroupPolicy typedGroup() const;

    void check();

    fleet::SnapshotPtr snapshot_;
    const fleet::RouteView* route_;
    /// Null for a new one.
    const GroupPolicy* group_;
    QLineEdit* name_;
    QComboBox* pool_;
    QComboBox* before_;
    QGridLayout* grid_;
    std::vector<Clause> clauses_;
    QLabel* meaning_;
    QPushButton* review_;
};

}  // namespace switchyard::ui
