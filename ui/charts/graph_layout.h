#pragma once

#include <QPolygonF>
#include <QRectF>

#include <vector>

namespace switchyard::ui {

/// Boxes in columns, with links that run from left to right unless they close a cycle, and that cross no box.
struct GraphLayout {
    using Link = std::pair<std::size_t, std::size_t>;

    GraphLayout() = default;
    /// No link may lead from a box to itself.
    GraphLayout(std::size_t count, const std::vector<Link>& links, QSizeF box, QSizeF gap);

    std::vector<QRectF> boxes;
    /// For each link, from its start to its end: pairs of points that are the two sides of a gap between columns.
    std::vector<QPolygonF> paths;
    QRectF bounds;
};

}  // namespace switchyard::ui
