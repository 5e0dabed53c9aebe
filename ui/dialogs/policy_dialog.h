#pragma once

#include <switchyard/fleet/changes/change_plan.h>
#include <switchyard/fleet/changes/policy_settings.h>

#include <QDialog>

class QCheckBox;
class QGridLayout;
class QLabel;
class QLineEdit;

namespace switchyard::ui {

/// A resource's policy as a form, with the file's values beside those in force. It is checked at each key press.
class PolicyDialog : public QDialog {
    Q_OBJECT

public:
    /// The resource must be in the snapshot and have data. With an address, it shows that instance's policy. Deletes
    /// itself when closed.
    PolicyDialog(fleet::SnapshotPtr snapshot, const fleet::ResourceView& resource, const std::string& instance,
                 QWidget* parent);

signals:
    void planned(const switchyard::fleet::ChangePlan& plan);

private:
    struct Entry {
        QLineEdit* field = nullptr;
        QLabel* total = nullptr;
        /// Its labels too.
        QList<QWidget*> widgets;
    };

    void readPolicies(const std::string& instance);
    void addSection(QGridLayout& grid, const std::string& pattern, const QString& title,
                    const std::vector<std::pair<std::string, QString>>& settings);
    [[nodiscard]] bool isOn(const std::string& key) const;
    /// Throws `InvalidValue`.
    [[nodiscard]] Node patch() const;
    void check();
    void showTotals(const ResourcePolicy& policy);

    fleet::SnapshotPtr snapshot_;
    const fleet::ResourceView* resource_;
    ResourcePolicy inForce_;
    fleet::Settings inForceSettings_;
    /// Empty unless there is an override.
    std::optional<ResourcePolicy> file_;
    int instances_ = 0;
    bool differs_ = false;
    ByName<QCheckBox*> switches_;
    ByName<Entry> entries_;
    QLabel* problem_;
    QPushButton* review_;
};

}  // namespace switchyard::ui
