#pragma once

#include "ui/charts/graph_layout.h"
#include "ui/models/filter.h"

#include <switchyard/fleet/analysis/topology.h>

#include <QPainterPath>

namespace switchyard::ui {

/// What the topology page draws: the services that pass a filter and their neighbours, with their places. It points
/// into the snapshot that it last took.
class ServiceGraph {
public:
    struct Card {
        QString name;
        QRectF box{};
        fleet::Condition condition = fleet::Condition::NoData;
        QString state{};
        /// What its chart shows and a click leads to. Null if there is nothing.
        const fleet::ResourceView* resource = nullptr;
        bool isOrigin = false;
    };

    struct Arrow {
        std::size_t from = 0;
        std::size_t to = 0;
        const fleet::ResourceView* resource = nullptr;
        double rate = 0;
        QString label{};
        QPainterPath path{};
        QPointF labelAt{};
    };

    /// Returns whether the cards have moved.
    bool take(const fleet::Topology& topology, const std::vector<fleet::Origin>& origins, const Filter& filter);
    /// With many services, a card is one line and a healthy call has no label.
    [[nodiscard]] bool isCompact() const { return cards.size() > 16; }
    [[nodiscard]] const QRectF& bounds() const { return layout_.bounds; }
    [[nodiscard]] QString describe() const;

    std::vector<Card> cards;
    /// The most alarming last.
    std::vector<Arrow> arrows;

private:
    bool place(const QStringList& names);

    QStringList names_;
    std::vector<GraphLayout::Link> links_;
    GraphLayout layout_;
};

}  // namespace switchyard::ui
