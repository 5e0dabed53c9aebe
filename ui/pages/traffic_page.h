#pragma once

#include "ui/pages/page.h"

class QCheckBox;
class QComboBox;
class QLabel;

namespace switchyard::ui {

class EndpointList;
class FlowDiagram;
class PoolComparison;
class RequestProbe;
class WeightsEditor;

/// One route: where its groups go, an editor for one group, and its pools side by side.
class TrafficPage : public Page {
    Q_OBJECT

public:
    explicit TrafficPage(const Desk& desk);

    /// Selects a route and, if the target names one, a group.
    void reveal(const std::string& target);

protected:
    void refresh() override;

private:
    using Planner = std::function<fleet::ChangePlan(const fleet::RouteView&)>;

    QAction* addChange(const QString& text, const char* objectName, const QKeySequence& keys, Planner plan);
    QWidget* makeFlowPanel();
    QWidget* makeEditorPanel();
    QWidget* makePoolPanel();
    void listRoutes();
    void showGroup(const fleet::RouteView& route);
    void showDrain(const fleet::RouteView& route);
    void editGroup(const std::string& group);

    std::string route_;
    std::string group_;
    QStringList listed_;
    /// The group whose override `withdraw_` last showed, and whether that asked for it.
    std::pair<std::string, bool> watched_;
    QAction* review_;
    QAction* lift_;
    QAction* backToStable_;
    QAction* newGroup_;
    QAction* editGroup_;
    QAction* removeGroup_;
    QAction* drain_;
    QWidget* content_;
    QLabel* empty_;
    QComboBox* routes_;
    QLabel* facts_;
    FlowDiagram* flows_;
    QLabel* editorTitle_;
    QLabel* origin_;
    WeightsEditor* editor_;
    QCheckBox* withdraw_;
    PoolComparison* comparison_;
    EndpointList* endpoints_;
    RequestProbe* probe_;
};

}  // namespace switchyard::ui
