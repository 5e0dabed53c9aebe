#pragma once

#include "ui/pages/page.h"

namespace switchyard::ui {

class GraphView;
class Headline;

/// Who calls whom, and where a failure probably began.
class TopologyPage : public Page {
    Q_OBJECT

public:
    explicit TopologyPage(const Desk& desk);

    [[nodiscard]] QString filterHint() const override { return tr("Find a service and its neighbours"); }

protected:
    void refresh() override;

private:
    Headline* headline_;
    GraphView* graph_;
};

}  // namespace switchyard::ui
