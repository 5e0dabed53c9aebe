#pragma once

#include "ui/pages/page.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;

namespace switchyard::ui {

class FlowDiagram;
class Legend;
class TimeChart;
class WeightsEditor;

/// One route: where its groups go, an editor for one group, and its pools side by side.
class TrafficPage : public Page {
    Q_OBJECT

public:
    TrafficPage();
    void setSnapshot(const fleet::SnapshotPtr& snapshot) override;

private:
    QWidget* makeFlowPanel();
    QWidget* makeEditorPanel();
    QWidget* makeComparisonPanel();
    void refresh();
    void showGroup(const fleet::RouteView& route);
    void showComparison(const fleet::RouteView& route);
    void onClick(QPushButton* button, std::function<fleet::ChangePlan(const fleet::RouteView&)> plan);

    fleet::SnapshotPtr snapshot_ = std::make_shared<fleet::Snapshot>();
    std::string group_;
    /// The group whose override `withdraw_` last showed, and whether that asked for it.
    std::pair<std::string, bool> watched_;
    QWidget* content_;
    QLabel* empty_;
    QComboBox* routes_;
    QLabel* facts_;
    QPushButton* backToStable_;
    FlowDiagram* flows_;
    QLabel* editorTitle_;
    QLabel* origin_;
    QLabel* verdict_;
    WeightsEditor* editor_;
    QCheckBox* withdraw_;
    QPushButton* review_;
    QPushButton* lift_;
    Legend* legend_;
    TimeChart* failed_;
    TimeChart* latency_;
};

}  // namespace switchyard::ui
