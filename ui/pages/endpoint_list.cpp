#include "ui/pages/endpoint_list.h"

#include <format>

#include "ui/models/rows_model.h"
#include "ui/pages/table.h"
#include "ui/theme/format.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

namespace switchyard::ui {

EndpointList::EndpointList(QAction* drain)
    : model_{new RowsModel{
          {tr("Pool"), tr("Endpoint"), tr("State"), tr("Calls/s"), tr("Failed"), tr("In flight"), tr("Cause")}, this}},
      table_{new Table{"endpoints", tr("Endpoints"), model_, this}} {
    addAction(drain);
    table_->fitToText(200);

    table_->setPlaceholder(tr("No data: no caller is answering."));
    table_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* layout = new QVBoxLayout{this};
    layout->setContentsMargins({});
    layout->addWidget(table_, 1);
    layout->addLayout(
        makeRow({makeButton(drain, "small"),
                 makeParagraph(tr("A draining endpoint finishes its calls and gets no new ones."), "muted")}));
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &EndpointList::choiceChanged,
            Qt::QueuedConnection);
}

void EndpointList::show(const fleet::RouteView& route) {
    const std::array states{tr("healthy"), tr("warming"), tr("draining"),
                            tr("failing"), tr("ejected"), tr("unhealthy")};
    std::vector<RowsModel::Row> rows;
    urlOfRow_.clear();
    for (const auto& [key, endpoint] : route.endpoints) {
        const auto& [pool, url, address] = key;
        const QString& state = states.at(static_cast<std::size_t>(endpoint.state));
        const QColor lesser = endpoint.state == EndpointState::Healthy ? colour::good : colour::warning;
        rows.push_back(
            {std::format("{}\n{}\n{}", pool, url, address),
             {qt(pool), qt(url) + (address.empty() ? "" : " · " + qt(address)),
              endpoint.on == route.answering ? state
                                             : tr("%1 on %2 of %3").arg(state).arg(endpoint.on).arg(route.answering),
              formatRate(endpoint.recent.rate()), formatShare(endpoint.recent.failedShare()),
              QString::number(endpoint.inFlight), qt(endpoint.cause)},
             {{2, endpoint.state >= EndpointState::Failing ? colour::bad : lesser}}});
        urlOfRow_[rows.back().key] = url;
    }
    model_->setRows(std::move(rows));
}

std::string EndpointList::chosen() const {
    const QModelIndexList rows = table_->chosenRows();
    return rows.size() != 1 ? "" : urlOfRow_.at(model_->keyAt(rows.front().row()));
}

}  // namespace switchyard::ui
