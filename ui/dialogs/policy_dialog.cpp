#include "ui/dialogs/policy_dialog.h"

#include "ui/theme/format.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <switchyard/base/text.h>
#include <switchyard/config/yaml.h>
#include <switchyard/policy/validate.h>

#include <QCheckBox>

namespace switchyard::ui {
namespace {

using Labels = std::vector<std::pair<std::string, QString>>;

struct Section {
    std::string pattern;
    QString title;
    /// Offered even while unset. Any other key of the policy follows under its own name.
    Labels settings;
};

std::vector<Section> policySections() {
    return {{"limit",
             PolicyDialog::tr("Rate limit"),
             {{"limit.rate", PolicyDialog::tr("Rate")},
              {"limit.algorithm", PolicyDialog::tr("Algorithm")},
              {"limit.burst", PolicyDialog::tr("Burst")},
              {"limit.per", PolicyDialog::tr("For each")}}},
            {"bulkhead",
             PolicyDialog::tr("Bulkhead"),
             {{"bulkhead.concurrency", PolicyDialog::tr("Calls at once")},
              {"bulkhead.max_wait", PolicyDialog::tr("Longest wait")}}},
            {"breaker",
             PolicyDialog::tr("Breaker"),
             {{"breaker.failure_rate", PolicyDialog::tr("Opens at failure rate")},
              {"breaker.min_calls", PolicyDialog::tr("Of at least this many calls")},
              {"breaker.window", PolicyDialog::tr("Within")},
              {"breaker.consecutive_failures", PolicyDialog::tr("Or failures in a row")},
              {"breaker.slow_call", PolicyDialog::tr("A call is slow from")},
              {"breaker.open_for", PolicyDialog::tr("Stays open for")},
              {"breaker.max_open_for", PolicyDialog::tr("At the longest")},
              {"breaker.probes", PolicyDialog::tr("Probes to close")}}},
            {"retry",
             PolicyDialog::tr("Retry"),
             {{"retry.attempts", PolicyDialog::tr("Attempts")}, {"retry.budget", PolicyDialog::tr("Budget")}}}};
}

std::string patternOf(const std::string& key) { return key.substr(0, key.find('.')); }

bool hasPattern(const fleet::Settings& settings, const std::string& pattern) {
    return std::ranges::any_of(settings, [&](const auto& setting) { return patternOf(setting.first) == pattern; });
}

QString valueIn(const fleet::Settings& settings, const std::string& key) {
    const auto found = settings.find(key);
    return found == settings.end() ? "" : qt(found->second);
}

}  // namespace

PolicyDialog::PolicyDialog(fleet::SnapshotPtr snapshot, const fleet::ResourceView& resource,
                           const std::string& instance, QWidget* parent)
    : QDialog{parent},
      snapshot_{std::move(snapshot)},
      resource_{&resource},
      problem_{makeParagraph({}, "", "problem")},
      review_{makeButton(tr("Review change…"), "primary", "reviewPolicy")} {
    readPolicies(instance);
    QVBoxLayout* layout = setUpDialog(*this, tr("Policy of %1").arg(qt(resource.key.describe())), 800);
    auto* form = new QWidget;
    auto* grid = new QGridLayout{form};
    grid->setContentsMargins(0, 0, 10, 0);
    grid->setVerticalSpacing(4);
    grid->setHorizontalSpacing(14);
    for (int column = 1; const QString& title : {tr("The file says"), tr("In force"), tr("For the fleet")}) {
        grid->setColumnStretch(column, 1);
        grid->addWidget(makeLabel(title, "muted"), 0, column++);
    }
    addSection(*grid, "timeout", {}, {{"timeout", tr("Timeout")}});
    for (const Section& section : policySections()) {
        addSection(*grid, section.pattern, section.title, section.settings);
    }
    addSection(*grid, "", tr("Other settings"), {{"observe_only", tr("Observe only")}});
    grid->setRowStretch(grid->rowCount(), 1);
    layout->addWidget(makeScrolling(form), 1);
    layout->addWidget(problem_);
    QPushButton* lift = makeButton(tr("Return to the file…"), "", "liftPolicy");
    QPushButton* cancel = makeButton(tr("Cancel"), "", "cancel");
    layout->addLayout(makeRow({lift, nullptr, cancel, review_}));
    lift->setVisible(file_.has_value());
    review_->setDefault(true);
    resize(800, std::min(parent->window()->height() - 60, 720));
    entries_.at("timeout").field->setFocus();

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(review_, &QPushButton::clicked, this,
            [this] { emit planned(fleet::planPolicy(*snapshot_, *resource_, patch())); });
    connect(lift, &QPushButton::clicked, this, [this] {
        emit planned(fleet::planOverride(*snapshot_, resource_->key.service,
                                         {OverrideKind::Policy, resource_->key.name}, std::nullopt));
    });
    check();
}

void PolicyDialog::readPolicies(const std::string& instance) {
    inForce_ = *resource_->policy;
    for (const fleet::InstanceView& one : resource_->instances) {
        if (one.condition == fleet::Condition::NoData || !one.policy || (!instance.empty() && one.url != instance)) {
            continue;
        }
        inForce_ = instance.empty() ? inForce_ : *one.policy;
        differs_ = differs_ || *one.policy != inForce_;
        ++instances_;
        const ByName<ResourcePolicy>& files = snapshot_->findAgent(one.url)->setup->filePolicies;
        if (const auto file = files.find(resource_->key.name); file != files.end()) {
            file_ = file->second;
        }
    }
    inForceSettings_ = fleet::settingsOf(inForce_);
}

void PolicyDialog::addSection(QGridLayout& grid, const std::string& pattern, const QString& title,
                              const Labels& settings) {
    const fleet::Settings inFile = fleet::settingsOf(file_.value_or(inForce_));
    Labels rows = settings;
    for (const fleet::Settings* policy : {&std::as_const(inForceSettings_), &inFile}) {
        for (const auto& [key, value] : *policy) {
            if ((pattern.empty() || patternOf(key) == pattern) && !entries_.contains(key) &&
                std::ranges::count(rows, key, &Labels::value_type::first) == 0) {
                rows.emplace_back(key, qt(key));
            }
        }
    }
    if (pattern.empty()) {
        grid.addWidget(makeLabel(title, "heading"), grid.rowCount(), 0);
    } else if (!title.isEmpty()) {
        QCheckBox* box = switches_[pattern] = new QCheckBox{title};
        box->setObjectName("use:" + qt(pattern));
        box->setFont(fontOf(13, QFont::DemiBold));
        box->setMinimumHeight(30);
        box->setChecked(hasPattern(inForceSettings_, pattern));
        grid.addWidget(box, grid.rowCount(), 0);
        grid.addWidget(makeLabel(hasPattern(inFile, pattern) ? tr("on") : tr("off"), "muted"), grid.rowCount() - 1, 1);
        connect(box, &QCheckBox::toggled, this, &PolicyDialog::check);
    }
    for (const auto& [key, label] : rows) {
        Entry& entry = entries_[key];
        entry.field = makeField(("set:" + key).c_str(), valueIn(inForceSettings_, key),
                                key == "limit.rate" ? "100/s" : tr("default"));
        entry.field->setAccessibleName(label);
        entry.field->setCursorPosition(0);
        entry.total = makeParagraph({}, "muted", ("total:" + key).c_str());
        const QString filed = inFile.contains(key) ? shortened(valueIn(inFile, key), 60) : noFigure();
        entry.widgets = {makeLabel(label), makeParagraph(filed, "muted", ("file:" + key).c_str()), entry.field,
                         entry.total};
        entry.widgets.front()->setToolTip(literalTooltip(qt(key)));
        entry.widgets.front()->setContentsMargins(title.isEmpty() ? 0 : 20, 0, 0, 0);
        for (int column = 0, row = grid.rowCount(); QWidget* widget : entry.widgets) {
            grid.addWidget(widget, row, column++);
        }
        connect(entry.field, &QLineEdit::textChanged, this, &PolicyDialog::check);
    }
}

bool PolicyDialog::isOn(const std::string& key) const {
    const auto box = switches_.find(patternOf(key));
    return box == switches_.end() || box->second->isChecked();
}

Node PolicyDialog::patch() const {
    Node all{.kind = Node::Kind::Map};
    for (const auto& [pattern, box] : switches_) {
        if (box->isChecked() != hasPattern(inForceSettings_, pattern)) {
            all = layered(all, fleet::nestedUnder(pattern, fleet::typedValue(box->isChecked() ? "{}" : "off")));
        }
    }
    for (const auto& [key, entry] : entries_) {
        const QString typed = entry.field->text().trimmed();
        if (!isOn(key) || typed == valueIn(inForceSettings_, key).trimmed()) {
            continue;
        }
        try {
            all = layered(all,
                          fleet::nestedUnder(key, fleet::typedValue(typed.isEmpty() ? "null" : typed.toStdString())));
        } catch (const SyntaxError& error) {
            throw InvalidValue{{key}, error.what()};
        }
    }
    return all;
}

void PolicyDialog::check() {
    std::string wrongKey;
    try {
        const Node changes = patch();
        showTotals(fleet::patched(inForce_, changes));
        review_->setEnabled(!changes.children.empty());
        setRole(problem_, differs_ ? "warning" : "muted");
        problem_->setText(
            differs_ ? tr("Its instances do not all have this policy. Only the settings that you change are sent.")
                     : tr("Values are for each instance, and spelled as in the config file: 300ms, 100/s, 50%."));
    } catch (const InvalidValue& error) {
        wrongKey = joinedBy(error.path(), ".");
        review_->setEnabled(false);
        setRole(problem_, "bad");
        problem_->setText(qt(wrongKey + ": " + error.problem()));
        showTotals({});
    }
    for (const auto& [key, entry] : entries_) {
        const char* role = entry.field->text().trimmed() == valueIn(inForceSettings_, key).trimmed() ? "" : "edited";
        setRole(entry.field, key == wrongKey ? "wrong" : role);
        for (QWidget* widget : entry.widgets) {
            widget->setVisible(isOn(key));
        }
    }
}

void PolicyDialog::showTotals(const ResourcePolicy& policy) {
    ByName<QString> totals;
    if (policy.hasFleetLimit()) {
        totals["limit.rate"] = tr("for the whole service");
    } else if (policy.limit) {
        const Rate each = policy.limit->rate;
        totals["limit.rate"] = QString{"%1 × %2 = %3"}.arg(qt(describe(each)), QString::number(instances_),
                                                           qt(describe(Rate{each.permits * instances_, each.per})));
    }
    if (policy.bulkhead && policy.bulkhead->kind != BulkheadKind::Auto && policy.bulkhead->shared.empty()) {
        const qint64 each = policy.bulkhead->concurrency;
        totals[policy.bulkhead->kind == BulkheadKind::Threads ? "bulkhead.threads" : "bulkhead.concurrency"] =
            QString{"%1 × %2 = %3"}.arg(each).arg(instances_).arg(each * instances_);
    }
    for (const auto& [key, entry] : entries_) {
        entry.total->setText(totals[key]);
    }
}

}  // namespace switchyard::ui
