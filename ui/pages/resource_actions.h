#pragma once

#include "ui/pages/page.h"

namespace switchyard::ui {

/// What an operator can do to the selected resources, as actions of a page.
class ResourceActions : public QObject {
    Q_OBJECT

public:
    explicit ResourceActions(Page& page);

    [[nodiscard]] QLayout* makeButtons();
    [[nodiscard]] QAction* replay() const { return replay_; }

    /// With an instance's address, changes go to that one alone.
    void aimAt(fleet::SnapshotPtr snapshot, std::vector<const fleet::ResourceView*> resources, std::string instance,
               const QString& whyLocked);
    void toggleDegraded();
    void discard(const fleet::HeldLetter& letter);

private:
    using Applies = std::function<bool(const fleet::ResourceView&, const fleet::InstanceView&)>;
    using Planner = std::function<fleet::ChangePlan(const fleet::Snapshot&, const fleet::ResourceView&)>;

    QAction* add(const QString& text, const char* objectName, const QKeySequence& keys, const Applies& applies,
                 const Planner& plan);
    [[nodiscard]] std::vector<const fleet::ResourceView*> thoseFor(const Applies& applies) const;
    void request(fleet::ChangePlan plan, const std::string& instance, QDialog* form = nullptr) const;
    void editPolicy();

    Page* page_;
    std::vector<std::pair<QAction*, Applies>> conditions_;
    QAction* degrade_;
    QAction* restore_;
    QAction* policy_;
    QList<QAction*> ofBreaker_;
    QAction* replay_;
    QWidget* breakerButton_ = nullptr;
    fleet::SnapshotPtr snapshot_;
    std::vector<const fleet::ResourceView*> resources_;
    std::string instance_;
};

}  // namespace switchyard::ui
