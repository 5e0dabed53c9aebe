#include "ui/charts/graph_layout.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace switchyard::ui {
namespace {

using Numbers = std::vector<std::size_t>;

/// A box, or the place where links pass through a column.
struct Spot {
    std::size_t column = 0;
    double height = 0;
    double y = 0;
    Numbers neighbours{};
};

/// An order in which only the links that close a cycle point backwards. Boxes with no link come last.
Numbers flowOrder(std::size_t count, const std::vector<GraphLayout::Link>& links) {
    std::vector<Numbers> next(count);
    std::vector<int> callers(count);
    for (const auto& [from, to] : links) {
        next[from].push_back(to);
        ++callers[to];
    }
    Numbers starts(count);
    std::ranges::iota(starts, 0);
    std::ranges::stable_sort(starts, {}, [&](std::size_t box) { return callers[box]; });
    std::vector<bool> seen(count);
    Numbers order;
    const auto visit = [&](const auto& self, std::size_t box) -> void {
        if (!seen[box]) {
            seen[box] = true;
            for (const std::size_t other : next[box]) {
                self(self, other);
            }
            order.push_back(box);
        }
    };
    for (const std::size_t box : starts) {
        visit(visit, box);
    }
    std::ranges::reverse(order);
    const auto alone =
        std::ranges::stable_partition(order, [&](std::size_t box) { return callers[box] > 0 || !next[box].empty(); });
    std::ranges::sort(alone);
    return order;
}

/// Each box comes after its callers, in the first column that has room.
std::vector<Spot> inColumns(std::size_t count, const std::vector<GraphLayout::Link>& links, double height) {
    std::vector<Numbers> linked(count);
    for (const auto& [from, to] : links) {
        linked[from].push_back(to);
        linked[to].push_back(from);
    }
    const auto room = std::max<std::size_t>(static_cast<std::size_t>(1.7 * std::sqrt(count)), 5);
    std::vector<Spot> spots(count);
    std::map<std::size_t, std::size_t> filled;
    for (const std::size_t box : flowOrder(count, links)) {
        std::size_t column = 0;
        for (const std::size_t other : linked[box]) {
            column = spots[other].height > 0 ? std::max(column, spots[other].column + 1) : column;
        }
        while (filled[column] == room) {
            ++column;
        }
        ++filled[column];
        spots[box] = {column, height, static_cast<double>(box)};
    }
    return spots;
}

/// Stacks a column about the middle line, in the order of where its spots are or of where their neighbours are.
void settle(std::vector<Spot>& spots, Numbers& column, bool towardsNeighbours) {
    for (const std::size_t number : column) {
        Spot& spot = spots[number];
        if (towardsNeighbours && !spot.neighbours.empty()) {
            spot.y = std::accumulate(spot.neighbours.begin(), spot.neighbours.end(), 0.0,
                                     [&](double sum, std::size_t other) { return sum + spots[other].y; }) /
                     static_cast<double>(spot.neighbours.size());
        }
    }
    std::ranges::stable_sort(column, {}, [&](std::size_t number) { return spots[number].y; });
    double top = 0;
    for (const std::size_t number : column) {
        top -= spots[number].height / 2;
    }
    for (const std::size_t number : column) {
        spots[number].y = top + (spots[number].height / 2);
        top += spots[number].height;
    }
}

/// The spots that each link goes through, some of them new. Links to one box share their way through a column.
std::vector<Numbers> layWays(std::vector<Spot>& spots, const std::vector<GraphLayout::Link>& links, double height) {
    std::map<GraphLayout::Link, std::size_t> passes;
    std::vector<Numbers> ways;
    for (const auto& [from, to] : links) {
        Numbers& way = ways.emplace_back(1, from);
        const bool forwards = spots[from].column < spots[to].column;
        while (way.back() != to) {
            const std::size_t column = forwards ? spots[way.back()].column + 1 : spots[way.back()].column - 1;
            const std::size_t next =
                column == spots[to].column ? to : passes.try_emplace({column, to}, spots.size()).first->second;
            if (next == spots.size()) {
                spots.push_back({column, height, static_cast<double>(to)});
            }
            spots[next].neighbours.push_back(way.back());
            spots[way.back()].neighbours.push_back(next);
            way.push_back(next);
        }
    }
    return ways;
}

}  // namespace

GraphLayout::GraphLayout(std::size_t count, const std::vector<Link>& links, QSizeF box, QSizeF gap) {
    std::vector<Spot> spots = inColumns(count, links, box.height() + gap.height());
    const std::vector<Numbers> ways = layWays(spots, links, gap.height() * 0.6);
    std::map<std::size_t, Numbers> columns;
    for (std::size_t number = 0; number < spots.size(); ++number) {
        columns[spots[number].column].push_back(number);
    }
    for (int round = 0; round < 12; ++round) {
        for (auto& [place, column] : columns) {
            settle(spots, column, round > 0);
        }
    }
    const auto boxOf = [&](std::size_t number) {
        return QRectF{{static_cast<double>(spots[number].column) * (box.width() + gap.width()),
                       spots[number].y - (box.height() / 2)},
                      box};
    };
    for (std::size_t number = 0; number < spots.size(); ++number) {
        bounds |= number < count ? boxes.emplace_back(boxOf(number)) : boxOf(number);
    }
    for (const Numbers& way : ways) {
        const bool forwards = spots[way.front()].column < spots[way.back()].column;
        // A link that runs back is set lower, so that it does not hide its opposite.
        const auto sideOf = [&](std::size_t number, bool right) {
            const double lower = !forwards && number < count ? box.height() * 0.3 : 0;
            return QPointF{right ? boxOf(number).right() : boxOf(number).left(), spots[number].y + lower};
        };
        QPolygonF& path = paths.emplace_back();
        for (std::size_t step = 1; step < way.size(); ++step) {
            path << sideOf(way[step - 1], forwards) << sideOf(way[step], !forwards);
        }
    }
}

}  // namespace switchyard::ui
