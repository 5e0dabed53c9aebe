#pragma once

#include <switchyard/policy/route_policy.h>

#include <QWidget>

class QDoubleSpinBox;

class QPushButton;
class QSlider;

namespace switchyard::ui {

/// A slider for each pool of a group. They always add up to 100%: the stable pool gives or takes the difference first.
class WeightsEditor : public QWidget {
    Q_OBJECT

public:
    WeightsEditor();

    /// Follows the group's weights in force, unless the operator has moved them.
    void show(const std::string& routeName, const RoutePolicy& route, const GroupPolicy& group);
    [[nodiscard]] Weights weights() const { return withoutZeros(draft_); }

signals:
    void edited();

private:
    struct Row {
        std::string pool;
        QSlider* slider = nullptr;
        QDoubleSpinBox* number = nullptr;
    };

    void rebuild(const std::vector<std::string>& pools);
    void setShare(const std::string& pool, int tenths);
    void showDraft();

    QWidget* rowsHolder_ = nullptr;
    QWidget* ramp_;
    std::vector<Row> rows_;
    std::vector<std::pair<QPushButton*, Percent>> steps_;
    std::string subject_;

    std::string candidate_;
    Weights inForce_;
    Weights draft_;
};

}  // namespace switchyard::ui
