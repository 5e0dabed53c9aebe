#pragma once

#include "ui/theme/banner.h"

#include <switchyard/fleet/analysis/topology.h>

class QPushButton;

namespace switchyard::ui {

/// Says where a failure probably began, or that nothing fails. Its height is fixed, so that what is below stays put.
class Headline : public QWidget {
    Q_OBJECT

public:
    explicit Headline(const char* objectName);

    void show(const std::vector<fleet::Origin>& origins, const fleet::Snapshot& snapshot);

signals:
    void witnessChosen(const switchyard::fleet::ResourceKey& key);

private:
    void showOrigins(const std::vector<fleet::Origin>& origins);
    /// Returns whether there is such trouble.
    bool showLesserTrouble(const fleet::Snapshot& snapshot);
    void showCalm(const fleet::Snapshot& snapshot);

    QPushButton* button_;
    Banner* banner_;
    fleet::ResourceKey witness_;
};

}  // namespace switchyard::ui
