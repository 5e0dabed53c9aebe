#include "ui/charts/service_graph.h"

#include "ui/theme/theme.h"

#include <QFontMetricsF>
#include <QObject>

namespace switchyard::ui {
namespace {

using fleet::Topology;

std::vector<bool> nodesToShow(const Topology& topology, const Filter& filter) {
    std::vector<bool> troubled;
    troubled.reserve(topology.nodes.size());
    for (const Topology::Node& node : topology.nodes) {
        troubled.push_back(node.worst() != nullptr && fleet::isProblem(node.worst()->condition));
    }
    for (const Topology::Call& call : topology.calls) {
        troubled[call.to] = troubled[call.to] || fleet::isProblem(call.worst().condition);
    }
    std::vector<bool> named;
    named.reserve(topology.nodes.size());
    for (const Topology::Node& node : topology.nodes) {
        named.push_back(filter.matches(node.name));
    }
    std::vector<bool> shown = named;
    for (const Topology::Call& call : topology.calls) {
        if (named[call.from] || named[call.to]) {
            shown[call.from] = shown[call.to] = true;
        }
    }
    for (std::size_t node = 0; node < shown.size(); ++node) {
        shown[node] = shown[node] && (troubled[node] || !filter.problemsOnly);
    }
    return shown;
}

QString labelOf(const Topology::Call& call) {
    const fleet::ResourceView& worst = call.worst();
    if (!fleet::isProblem(worst.condition) || !worst.hasData()) {
        return worst.hasData() ? formatRate(call.rate()) + " / s" : captionOf(worst.condition);
    }
    if (!fleet::isFailure(worst.condition) && call.resources.back()->condition != worst.condition) {
        return QObject::tr("%1 in part").arg(captionOf(worst.condition));
    }
    return QObject::tr("%1 %2/%3")
        .arg(captionOf(worst.condition))
        .arg(std::ranges::count(worst.instances, worst.condition, &fleet::InstanceView::condition))
        .arg(worst.instances.size());
}

QPainterPath curveThrough(const QPolygonF& points) {
    QPainterPath path{points.first()};
    for (qsizetype index = 0; index + 1 < points.size(); index += 2) {
        const double bend = (points[index].x() + points[index + 1].x()) / 2;
        path.lineTo(points[index]);
        path.cubicTo({bend, points[index].y()}, {bend, points[index + 1].y()}, points[index + 1]);
    }
    return path;
}

ServiceGraph::Card cardFor(const Topology& topology, std::size_t number, const fleet::Origin* origin) {
    const Topology::Node& node = topology.nodes[number];
    ServiceGraph::Card card{.name = qt(node.name), .state = QObject::tr("No agent"), .resource = node.worst()};
    if (node.service != nullptr) {
        card.condition = card.resource == nullptr ? fleet::Condition::Unprotected : card.resource->condition;
        card.state = captionOf(card.condition);
    }
    for (const Topology::Call& call : topology.calls) {
        if (call.to == number && (card.resource == nullptr || (origin != nullptr && call.fails()))) {
            const auto witness = std::ranges::find(
                call.resources, origin == nullptr ? call.worst().key : origin->witness, &fleet::ResourceView::key);
            card.resource = witness == call.resources.end() ? card.resource : *witness;
        }
    }
    if (origin != nullptr) {
        card.condition = fleet::Condition::Failing;
        card.state = QObject::tr("Origin");
        card.isOrigin = true;
    }
    return card;
}

}  // namespace

bool ServiceGraph::take(const Topology& topology, const std::vector<fleet::Origin>& origins, const Filter& filter) {
    const std::vector<bool> shown = nodesToShow(topology, filter);
    std::vector<std::size_t> cardOfNode;
    QStringList names;
    cards.clear();
    for (std::size_t node = 0; node < shown.size(); ++node) {
        cardOfNode.push_back(cards.size());
        if (shown[node]) {
            const auto origin = std::ranges::find(origins, topology.nodes[node].name, &fleet::Origin::service);
            names << cards.emplace_back(cardFor(topology, node, origin == origins.end() ? nullptr : &*origin)).name;
        }
    }
    arrows.clear();
    for (const Topology::Call& call : topology.calls) {
        if (shown[call.from] && shown[call.to]) {
            arrows.push_back({cardOfNode[call.from], cardOfNode[call.to], &call.worst(), call.rate(), labelOf(call)});
        }
    }
    const bool moved = place(names);
    std::ranges::stable_sort(arrows, {}, [](const Arrow& arrow) { return arrow.resource->condition; });
    return moved;
}

bool ServiceGraph::place(const QStringList& names) {
    std::vector<GraphLayout::Link> links;
    links.reserve(arrows.size());
    for (const Arrow& arrow : arrows) {
        links.emplace_back(arrow.from, arrow.to);
    }
    const bool moved = names != names_ || links != links_;
    if (moved) {
        names_ = names;
        links_ = links;
        double longest = 80;
        for (const QString& name : names) {
            longest = std::clamp(QFontMetricsF{fontOf(15)}.horizontalAdvance(name), longest, 200.0);
        }
        layout_ = isCompact() ? GraphLayout{cards.size(), links, {longest + 28, 26}, {36, 9}}
                              : GraphLayout{cards.size(), links, {longest + 140, 98}, {190, 70}};
    }
    for (std::size_t index = 0; index < cards.size(); ++index) {
        cards[index].box = layout_.boxes[index];
    }
    std::vector<QPointF> taken;
    for (std::size_t index = 0; index < arrows.size(); ++index) {
        const QPolygonF& points = layout_.paths[index];
        Arrow& arrow = arrows[index];
        arrow.path = curveThrough(points);
        // Links that cross would have their labels on each other.
        const QPainterPath firstGap = curveThrough({{points[0], points[1]}});
        for (const double share : {0.5, 0.3, 0.7}) {
            arrow.labelAt = firstGap.pointAtPercent(share);
            if (isCompact() || std::ranges::none_of(taken, [&](const QPointF& other) {
                    return QRectF{-100, -22, 200, 44}.contains(other - arrow.labelAt);
                })) {
                break;
            }
        }
        taken.push_back(arrow.labelAt);
    }
    return moved;
}

QString ServiceGraph::describe() const {
    QStringList lines;
    for (const Card& card : cards) {
        lines << card.name + ": " + card.state;
    }
    for (const Arrow& arrow : arrows) {
        lines << QString{"%1 → %2: %3"}.arg(cards[arrow.from].name, cards[arrow.to].name, arrow.label);
    }
    return lines.join('\n');
}

}  // namespace switchyard::ui
