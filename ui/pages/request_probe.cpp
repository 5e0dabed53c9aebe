#include "ui/pages/request_probe.h"

#include "ui/theme/format.h"
#include "ui/theme/widgets.h"

#include <switchyard/base/text.h>
#include <switchyard/fleet/analysis/holdings.h>
#include <switchyard/fleet/analysis/routing.h>
#include <switchyard/policy/validate.h>

#include <QFormLayout>

#include <ranges>

namespace switchyard::ui {
namespace {

QString describeDecision(const std::expected<std::string, std::string>& text) try {
    if (!text) {
        return RequestProbe::tr("No answer (%1)").arg(qt(text.error()));
    }
    const Decision decision = fleet::decodeDecision(*text);
    return RequestProbe::tr("Group %1, pool %2").arg(qt(decision.group), qt(decision.pool));
} catch (const InvalidValue& error) {
    return RequestProbe::tr("No answer (%1)").arg(error.what());
}

}  // namespace

RequestProbe::RequestProbe(fleet::Fleet& fleet)
    : fleet_{&fleet},
      form_{new QFormLayout},
      ask_{makeButton(tr("Ask the agents"), "", "ask")},
      answer_{makeParagraph({}, "heading", "decision")} {
    auto* fields = new QWidget;
    form_->setContentsMargins({});
    fields->setLayout(form_);
    auto* layout = new QVBoxLayout{this};
    layout->setContentsMargins({});
    layout->addWidget(makeScrolling(fields), 1);
    layout->addLayout(makeRow({ask_, answer_}));
    connect(ask_, &QPushButton::clicked, this, &RequestProbe::ask);
}

void RequestProbe::show(const fleet::RouteView& route, bool live) {
    ask_->setEnabled(live && route.answering > 0);
    std::set<std::string> attributes{route.policy.sticky};
    for (const GroupPolicy& group : route.policy.groups) {
        std::ranges::copy(std::views::keys(group.match), std::inserter(attributes, attributes.end()));
    }
    attributes.erase("");
    if (std::exchange(route_, route.name) == route.name && std::ranges::equal(attributes, std::views::keys(fields_))) {
        return;
    }
    fields_.clear();
    while (form_->rowCount() > 0) {
        form_->removeRow(0);
    }
    for (const std::string& name : attributes) {
        QLineEdit* field = fields_[name] = makeField(
            ("attribute:" + name).c_str(), {}, name == route.policy.sticky ? tr("the sticky key") : tr("not sent"));
        field->setAccessibleName(qt(name));
        form_->addRow(makeLabel(shortened(qt(name), 30)), field);
        setTabOrder(ask_->previousInFocusChain(), field);
        connect(field, &QLineEdit::textChanged, this, &RequestProbe::forget);
        connect(field, &QLineEdit::returnPressed, ask_, &QPushButton::click);
    }
    forget();
}

void RequestProbe::forget() {
    question_ = std::make_unique<QObject>();
    answer_->clear();
}

void RequestProbe::ask() {
    forget();
    fleet::Request request;
    for (const auto& [name, field] : fields_) {
        if (const QString value = field->text().trimmed(); !value.isEmpty()) {
            request.emplace_back(name, value.toStdString());
        }
    }
    const auto answers = std::make_shared<std::map<QString, std::vector<std::string>>>();
    for (const fleet::AgentView* agent : fleet::answeringAgents(*fleet_->snapshot())) {
        const auto route = agent->setup->routes.find(route_);
        if (route == agent->setup->routes.end()) {
            continue;
        }
        const QString caveat = fleet::hasStickyKey(route->second, request)
                                   ? ""
                                   : tr("\nWith no sticky key, a group that is split draws its pool at random.");
        fleet_->read(
            agent->url, fleet::decisionPath(route_, request), question_.get(),
            [this, answers, caveat, name = agent->name()](const std::expected<std::string, std::string>& text) {
                (*answers)[describeDecision(text)].push_back(name);
                QStringList lines;
                for (const auto& [decision, names] : *answers) {
                    lines << decision + ": " +
                                 (answers->size() == 1 ? formatInstances(static_cast<int>(names.size()))
                                                       : qt(listSome(names)));
                }
                answer_->setText(lines.join('\n') + caveat);
            });
    }
}

}  // namespace switchyard::ui
