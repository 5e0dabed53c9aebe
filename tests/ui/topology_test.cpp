#include "support/console/console.h"
#include "support/sample_service.h"
#include "ui/charts/graph_view.h"

#include <QRandomGenerator>

#include <format>

namespace switchyard::test {
namespace {

/// Each service has a resource with a breaker for each service that it calls.
struct Callers {
    explicit Callers(const std::map<std::string, std::vector<std::string>>& calls) {
        for (const auto& [name, callees] : calls) {
            std::string config = "service: " + name + "\nresources:\n  own: {}\n";
            for (const std::string& callee : callees) {
                config += std::format("  to-{0}: {{calls: {0}, breaker: {{open_for: 1h}}}}\n", callee);
            }
            SampleService& service = services.try_emplace(name, name + "-1").first->second;
            service.become(config);
            console.watch(service.url, service.token);
        }
        console.click("pageTopology");
        EVENTUALLY_CONTAINS(console.text("status"), QString{"%1 of %1 agents"}.arg(calls.size()));
    }

    std::map<std::string, SampleService> services;
    Console console;
};

bool crossesABox(const ui::GraphLayout& layout, const QPolygonF& path) {
    for (qsizetype point = 1; point < path.size(); ++point) {
        const QRectF leg = QRectF{path[point - 1], path[point]}.normalized().adjusted(1, -0.1, -1, 0.1);
        if (std::ranges::any_of(layout.boxes, [&](const QRectF& box) { return box.intersects(leg); })) {
            return true;
        }
    }
    return false;
}

}  // namespace

class TopologyTest : public QObject {
    Q_OBJECT

private slots:
    void theOriginOfACascadeIsNamedAndAClickLeadsToItsResource() {
        auto [services, console] = Callers{{{"web", {"orders", "search"}}, {"orders", {"stock"}}, {"stock", {}}}};
        VERIFY_CONTAINS(console.description("graph"), "search: No agent");
        services.at("web").call("to-orders", 10, true);
        EVENTUALLY_CONTAINS(console.text("origin"), "Likely origin: orders.");
        services.at("orders").call("to-stock", 10, true);
        EVENTUALLY_CONTAINS(console.text("origin"), "Likely origin: stock.");
        VERIFY_CONTAINS(console.text("origin"),
                        "It calls nothing that fails. Open breakers that contain it: 1. Services upstream: 2.");
        VERIFY_CONTAINS(console.description("graph"), "orders → stock: Open 1/1");

        auto* graph = console.find<ui::GraphView>();
        const double width = graph->cardOf("stock").width();
        console.click("zoomOut");
        QCOMPARE_LT(graph->cardOf("stock").width(), width);
        console.click("fit");
        QCOMPARE(graph->cardOf("stock").width(), width);
        QTest::mouseClick(graph, Qt::LeftButton, {}, graph->cardOf("stock").center().toPoint());
        QCOMPARE(console.text("detailTitle"), "orders › to-stock");

        console.press(Qt::CTRL | Qt::Key_2);
        console.type("filter", "search");
        QVERIFY(graph->cardOf("stock").isEmpty() && !graph->cardOf("web").isEmpty());
        console.press(Qt::Key_Left);
        console.press(Qt::Key_Return);
        QCOMPARE(console.text("detailTitle"), "web › to-orders");
    }

    void aFailingCycleHasOneOrigin() {
        auto [services, console] = Callers{{{"a", {"b"}}, {"b", {"a"}}}};
        services.at("a").call("to-b", 10, true);
        services.at("b").call("to-a", 10, true);
        EVENTUALLY_CONTAINS(console.text("origin"), "It fails in a cycle with");
        QCOMPARE(console.description("graph").count("Origin"), 1);
    }

    void aHundredServicesWithCyclesOverlapNowhere() {
        QRandomGenerator random{7};
        for (const int linkCount : {0, 60, 150, 400}) {
            std::set<ui::GraphLayout::Link> links;
            while (std::ssize(links) < linkCount) {
                const std::size_t from = random.bounded(100U);
                links.emplace(from, (from + 1 + random.bounded(99U)) % 100);
            }
            const ui::GraphLayout layout{100, {links.begin(), links.end()}, {124, 26}, {44, 9}};
            for (const QRectF& box : layout.boxes) {
                QCOMPARE(
                    std::ranges::count_if(layout.boxes, [&](const QRectF& other) { return other.intersects(box); }), 1);
            }
            for (auto path = layout.paths.begin(); const auto& [from, to] : links) {
                QVERIFY(layout.boxes[from].adjusted(-1, 0, 1, 0).contains(path->first()));
                QVERIFY(layout.boxes[to].adjusted(-1, 0, 1, 0).contains(path->last()));
                QVERIFY(!crossesABox(layout, *path++));
            }
        }
    }
};

const bool topologyAdded = addSuite<TopologyTest>();

}  // namespace switchyard::test

#include "topology_test.moc"
