#include "ui/dialogs/group_dialog.h"

#include "ui/theme/format.h"
#include "ui/theme/widgets.h"

#include <switchyard/policy/validate.h>
#include <switchyard/protocol/route_overrides.h>

#include <QFormLayout>
#include <QRegularExpression>

namespace switchyard::ui {
namespace {

/// Commas part them. One in double quotes is taken as it is, with `""` for a quote.
std::vector<std::string> splitValues(const QString& text) {
    static const QRegularExpression item{R"re(\s*(?:"((?:[^"]|"")*+)"\s*(?=[,，]|$)|([^,，]+)))re"};
    std::vector<std::string> values;
    for (const QRegularExpressionMatch& match : item.globalMatch(text)) {
        const QString value =
            match.hasCaptured(1) ? match.captured(1).replace("\"\"", "\"") : match.captured(2).trimmed();
        if (match.hasCaptured(1) || !value.isEmpty()) {
            values.push_back(value.toStdString());
        }
    }
    return values;
}

QString joinValues(const std::vector<std::string>& values) {
    QStringList items;
    for (const std::string& value : values) {
        const bool isPlain = !value.starts_with('"') && splitValues(qt(value)) == std::vector{value};
        items << (isPlain ? qt(value) : '"' + qt(value).replace('"', "\"\"") + '"');
    }
    return items.join(", ");
}

}  // namespace

GroupDialog::GroupDialog(fleet::SnapshotPtr snapshot, const fleet::RouteView& route, const std::string& group,
                         QWidget* parent)
    : QDialog{parent},
      snapshot_{std::move(snapshot)},
      route_{&route},
      group_{route.policy.findGroup(group)},
      name_{makeField("name", qt(group), "beta-testers")},
      pool_{makeChoice("pool")},
      before_{makeChoice("before")},
      grid_{new QGridLayout},
      meaning_{makeParagraph({}, "", "meaning")},
      review_{makeButton(tr("Review change…"), "primary", "reviewGroup")} {
    QVBoxLayout* layout = setUpDialog(
        *this, group_ == nullptr ? tr("New group on %1").arg(qt(route.name)) : tr("Group %1").arg(qt(group)), 740);
    for (const auto& [name, pool] : route.policy.pools) {
        pool_->addItem(qt(name));
    }
    pool_->setCurrentText(qt(route.policy.stable));
    before_->addItem(tr("as early as it can without taking from a pinned group"));
    for (const GroupPolicy& other : route.policy.groups) {
        before_->addItem(tr("before %1").arg(qt(other.name)), qt(other.name));
    }
    auto* form = new QFormLayout;
    layout->addLayout(form);
    for (const auto& [label, widget] :
         {std::pair<QString, QWidget*>{tr("&Name"), name_}, {tr("Goes to &pool"), pool_}, {tr("Is &tried"), before_}}) {
        form->addRow(label, widget);
        form->setRowVisible(widget, group_ == nullptr);
    }
    layout->addWidget(makeLabel(tr("A request belongs to it if each of these attributes matches:"), "heading"));
    layout->addLayout(grid_);
    grid_->setColumnStretch(0, 1);
    grid_->setColumnStretch(2, 2);
    QPushButton* more = makeButton(tr("Add a condition"), "", "addCondition");
    QPushButton* cancel = makeButton(tr("Cancel"), "", "cancel");
    layout->addWidget(meaning_);
    layout->addStretch();
    layout->addLayout(makeRow({more, nullptr, cancel, review_}));
    for (const auto& [attribute, match] : group_ == nullptr ? ByName<Match>{} : group_->match) {
        for (const auto& [test, values] : {std::pair{Test::OneOf, &match.values.values()},
                                           {Test::Prefix, &match.prefixes},
                                           {Test::Range, &match.ranges}}) {
            if (!values->empty()) {
                addClause(attribute, test, *values);
            }
        }
    }
    if (clauses_.empty()) {
        addClause();
    }
    review_->setDefault(true);
    (group_ == nullptr ? name_ : clauses_.front().values)->setFocus();

    connect(name_, &QLineEdit::textChanged, this, &GroupDialog::check);
    connect(pool_, &QComboBox::currentIndexChanged, this, &GroupDialog::check);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(more, &QPushButton::clicked, this, [this] {
        addClause();
        clauses_.back().attribute->setFocus();
    });
    connect(review_, &QPushButton::clicked, this, [this] {
        const GroupPolicy typed = typedGroup();
        const std::string before = before_->currentData().toString().toStdString();
        emit planned(group_ != nullptr ? fleet::planMatch(*snapshot_, *route_, typed.name, typed.match)
                                       : fleet::planOnRoute(*snapshot_, *route_,
                                                            {OverrideKind::Group, route_->name + "/" + typed.name},
                                                            groupValue(typed.match, typed.weights, before)));
    });
    check();
}

void GroupDialog::addClause(const std::string& attribute, Test test, const std::vector<std::string>& values) {
    const QByteArray number = QByteArray::number(std::ssize(clauses_));
    QWidget* previous = clauses_.empty() ? static_cast<QWidget*>(before_) : clauses_.back().values;
    const Clause& clause =
        clauses_.emplace_back(makeField("attribute" + number, qt(attribute), tr("a header, such as x-tier")),
                              makeChoice("test" + number, tr("Test")),
                              makeField("values" + number, joinValues(values), tr("values, with commas between")));
    clause.attribute->setAccessibleName(tr("Attribute"));
    clause.values->setAccessibleName(tr("Values"));
    clause.test->addItems({tr("is one of"), tr("begins with"), tr("is an address in")});
    clause.test->setMinimumWidth(160);
    clause.test->setCurrentIndex(static_cast<int>(test));
    for (int column = 0;
         QWidget* widget : std::initializer_list<QWidget*>{clause.attribute, clause.test, clause.values}) {
        grid_->addWidget(widget, static_cast<int>(clauses_.size()), column++);
        setTabOrder(std::exchange(previous, widget), widget);
    }
    connect(clause.attribute, &QLineEdit::textChanged, this, &GroupDialog::check);
    connect(clause.test, &QComboBox::currentIndexChanged, this, &GroupDialog::check);
    connect(clause.values, &QLineEdit::textChanged, this, &GroupDialog::check);
}

GroupPolicy GroupDialog::typedGroup() const {
    const auto require = [](bool holds, const QString& problem) {
        if (!holds) {
            throw InvalidValue{{}, problem.toStdString()};
        }
    };
    GroupPolicy typed{name_->text().trimmed().toStdString(),
                      {},
                      group_ == nullptr ? Weights{{pool_->currentText().toStdString(), Percent{100}}}
                                        : withoutZeros(group_->weights)};
    require(
        group_ == nullptr ||
            std::ranges::all_of(group_->match, [](const auto& entry) { return entry.second.count == 0; }),
        tr("It lists more values than an agent reports, so they would be lost here. Use yardctl or the config file."));
    require(!typed.name.empty(), tr("Give it a name."));
    require(group_ != nullptr || route_->policy.findGroup(typed.name) == nullptr,
            tr("There is a group of that name already."));
    for (const Clause& clause : clauses_) {
        const std::string attribute = clause.attribute->text().trimmed().toStdString();
        std::vector<std::string> values = splitValues(clause.values->text());
        require(attribute.empty() == values.empty(), tr("Each condition needs an attribute and a value."));
        if (attribute.empty()) {
            continue;
        }
        Match& match = typed.match[attribute];
        if (const auto test = static_cast<Test>(clause.test->currentIndex()); test == Test::OneOf) {
            std::ranges::copy(match.values.values(), std::back_inserter(values));
            match.values = std::move(values);
        } else {
            std::ranges::copy(values, std::back_inserter(test == Test::Prefix ? match.prefixes : match.ranges));
        }
    }
    require(!typed.match.empty(), tr("Each condition needs an attribute and a value."));
    validate(typed, route_->policy, {});
    return typed;
}

void GroupDialog::check() {
    try {
        const GroupPolicy typed = typedGroup();
        review_->setEnabled(group_ == nullptr || typed.match != group_->match);
        setRole(meaning_, "good");
        meaning_->setText(
            breakable(tr("Requests with %1 go to %2.").arg(qt(describe(typed.match)), qt(describe(typed.weights)))));
    } catch (const InvalidValue& error) {
        review_->setEnabled(false);
        setRole(meaning_, "warning");
        meaning_->setText(error.path().empty() ? qt(error.problem()) : error.what());
    }
    fitHeight(*this);
}

}  // namespace switchyard::ui
