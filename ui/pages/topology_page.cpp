#include "ui/pages/topology_page.h"

#include "ui/charts/graph_view.h"
#include "ui/pages/headline.h"
#include "ui/theme/widgets.h"

namespace switchyard::ui {

TopologyPage::TopologyPage(const Desk& desk) : Page{desk}, headline_{new Headline{"origin"}}, graph_{new GraphView} {
    QAction* zoomIn = addCommand(this, tr("Zoom in"), "zoomIn", {}, [this] { graph_->zoomBy(1.25); });
    zoomIn->setShortcuts({Qt::Key_Plus, Qt::Key_Equal});
    QAction* zoomOut = addCommand(this, tr("Zoom out"), "zoomOut", Qt::Key_Minus, [this] { graph_->zoomBy(0.8); });
    QAction* fit = addCommand(this, tr("Fit"), "fit", Qt::Key_0, [this] { graph_->fit(); });
    auto* column = new QVBoxLayout;
    column->addWidget(headline_);
    column->addWidget(graph_, 1);
    column->addLayout(makeRow(
        {makeParagraph(tr("Click a service or a call to see its resource. Scroll to zoom, drag to move."), "muted"),
         makeButton(zoomOut, "small"), makeButton(zoomIn, "small"), makeButton(fit, "small")}));
    auto* layout = new QVBoxLayout{this};
    layout->setContentsMargins({});
    layout->addWidget(makePanel(column, 12));
    setFocusProxy(graph_);
    connect(headline_, &Headline::witnessChosen, this, &Page::placeChosen);
    connect(graph_, &GraphView::resourceChosen, this, &Page::placeChosen);
}

void TopologyPage::refresh() {
    const fleet::Topology topology{snapshot()};
    const std::vector<fleet::Origin> origins = fleet::originsOf(topology);
    headline_->show(origins, snapshot());
    graph_->show(topology, origins, filter());
}

}  // namespace switchyard::ui
