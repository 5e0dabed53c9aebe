#include "ui/dialogs/change_dialog.h"

#include "ui/theme/format.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <switchyard/base/text.h>
#include <switchyard/fleet/changes/plan_edits.h>
#include <switchyard/fleet/changes/scoping.h>

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QRegularExpression>
#include <QTreeWidget>

namespace switchyard::ui {
namespace {

constexpr int resultColumn = 3;

void showOutcome(QTreeWidgetItem& row, const QString& text, const QColor& ink) {
    row.setText(resultColumn, text);
    row.setToolTip(resultColumn, literalTooltip(text));
    row.setForeground(resultColumn, ink);
}

/// A page with many fragments has a line for each, and the dialog must still fit on the screen.
QString firstLines(const std::vector<std::string>& lines) {
    constexpr std::size_t most = 8;
    QStringList shown;
    for (const std::string& line : std::span{lines}.first(std::min(lines.size(), most))) {
        shown << qt(line);
    }
    if (lines.size() > most) {
        shown << ChangeDialog::tr("And %1 more.").arg(lines.size() - most);
    }
    return shown.join('\n');
}

}  // namespace

ChangeDialog::ChangeDialog(fleet::Fleet& fleet, fleet::ChangePlan plan, QWidget* parent)
    : QDialog{parent},
      fleet_{&fleet},
      wanted_{std::move(plan)},
      plan_{wanted_},
      effects_{makeParagraph({}, "", "effects")},
      warnings_{makeParagraph({}, "warning", "warnings")},
      critical_{fleet::criticalIn(plan_, *fleet.snapshot())},
      summary_{makeParagraph({}, "", "summary")},
      apply_{makeButton(qt(plan_.verb), "primary", "apply")},
      inMemory_{makeButton(tr("Apply in memory only"), "", "inMemory")},
      force_{makeButton(tr("Send there all the same"), "", "force")},
      onInstances_{makeButton(tr("Make it on each instance…"), "", "onInstances")},
      close_{makeButton(tr("Cancel"), "", "close")} {
    QVBoxLayout* layout = setUpDialog(*this, qt(plan_.title), 0);
    setWindowTitle(tr("Review change"));
    layout->addWidget(effects_);
    layout->addWidget(warnings_);
    layout->addWidget(makeTargets(), 1);
    layout->addWidget(makeTerms());
    layout->addWidget(summary_);
    layout->addLayout(makeRow({inMemory_, force_, onInstances_, nullptr, close_, apply_}));
    showPlan();

    constexpr int forResults = 330;
    targets_->ensurePolished();
    targets_->header()->resizeSections(QHeaderView::ResizeToContents);
    setMinimumWidth(std::min(std::max(targets_->header()->sectionPosition(resultColumn) + forResults, 780),
                             std::max(parent->width() - 80, 780)));

    apply_->setDefault(true);
    reason_->setFocus();
    reason_->selectAll();
    connect(apply_, &QPushButton::clicked, this, &ChangeDialog::apply);
    connect(inMemory_, &QPushButton::clicked, this, [this] {
        run_->allowMemoryOnly();
        run_->send();
    });
    connect(force_, &QPushButton::clicked, this, [this] {
        run_->force();
        run_->send();
    });
    connect(onInstances_, &QPushButton::clicked, this, &ChangeDialog::offerOnInstances);
    connect(close_, &QPushButton::clicked, this, &ChangeDialog::reject);
    fitHeight(*this);
}

QWidget* ChangeDialog::makeTargets() {
    targets_ = new QTreeWidget;
    targets_->setObjectName("targets");
    targets_->setHeaderLabels({tr("Instance"), tr("Now"), tr("After"), tr("Result")});
    targets_->setRootIsDecorated(false);
    targets_->setSelectionMode(QAbstractItemView::NoSelection);
    targets_->setAccessibleName(tr("Instances"));
    targets_->setFocusPolicy(Qt::TabFocus);
    targets_->setStyleSheet("QTreeView::item { padding: 5px 14px 5px 3px; }");
    targets_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);

    targets_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    auto* layout = new QVBoxLayout;
    layout->addWidget(targets_);
    return makePanel(layout, 6);
}

void ChangeDialog::showPlan() {
    const Scope scope = scope_->currentIndex() == 0 ? Scope::Service : Scope::Instance;
    plan_ = fleet::scoped(wanted_, {scope, liftMasks_->isChecked()});
    liftMasks_->setVisible(scope == Scope::Service && (liftMasks_->isChecked() || !plan_.masks.empty()));
    effects_->setText(firstLines(plan_.effects));
    warnings_->setText(firstLines(plan_.warnings));
    warnings_->setVisible(!plan_.warnings.empty());
    targets_->clear();
    int height = 46;
    for (const fleet::ChangePlan::Target& target : plan_.targets) {
        auto* row = new QTreeWidgetItem{targets_, {qt(target.instance), qt(target.before), qt(target.after)}};
        showOutcome(*row, target.doubt.empty() ? "" : tr("Likely to fail: %1").arg(qt(target.doubt)), colour::warning);
        height += 12 + (17 * static_cast<int>(1 + std::ranges::count(target.before, '\n')));
    }
    targets_->setMinimumHeight(std::min({height, 260, parentWidget()->height() / 4}));
    setRole(summary_, "");
    summary_->setText(plan_.changesAnything() ? "" : tr("There is nothing to change."));
    summary_->setVisible(!plan_.changesAnything());
    updateButtons();
    if (isVisible()) {
        fitHeight(*this);
    }
}

void ChangeDialog::offerOnInstances() {
    std::erase_if(wanted_.targets, [this](const auto& target) { return run_->isStoredFor(target); });
    std::exchange(run_, nullptr)->deleteLater();
    terms_->setEnabled(true);
    apply_->setText(qt(plan_.verb));
    apply_->show();
    scope_->setCurrentIndex(1);
    apply_->setFocus();
}

QWidget* ChangeDialog::makeTerms() {
    scope_ = makeChoice("scope");
    scope_->addItems({tr("The whole service"), tr("Each of these instances")});
    scope_->setCurrentIndex(fleet::likelyScope(wanted_) == Scope::Service ? 0 : 1);
    liftMasks_ = new QCheckBox{tr("Also lift the instances' own overrides that mask it")};
    liftMasks_->setObjectName("liftMasks");
    reason_ = new QLineEdit;
    reason_->setObjectName("reason");
    reason_->setPlaceholderText(tr("Required. It goes into the audit trail with your token's name."));
    reason_->setMaxLength(500);
    reason_->setText(qt(plan_.reason));
    expiry_ = makeChoice("expiry");
    expiry_->addItem(tr("Until it is lifted"), 0);
    for (const auto& [text, minutes] :
         {std::pair{tr("15 minutes"), 15}, {tr("1 hour"), 60}, {tr("4 hours"), 240}, {tr("1 day"), 1440}}) {
        expiry_->addItem(text, minutes * 60);
    }
    if (plan_.ttl) {
        const qint64 seconds = std::chrono::ceil<std::chrono::seconds>(*plan_.ttl).count();
        if (expiry_->findData(seconds) < 0) {
            expiry_->addItem(qt(formatDuration(*plan_.ttl)), seconds);
        }
        expiry_->setCurrentIndex(expiry_->findData(seconds));
    }
    QStringList critical;
    std::ranges::transform(critical_, std::back_inserter(critical), qt);
    names_ = makeField("names");
    movePinned_ = new QCheckBox{tr("This moves a pinned group, and I mean to")};
    movePinned_->setObjectName("movePinned");

    terms_ = new QWidget;
    auto* form = new QFormLayout{terms_};
    form->setContentsMargins({});
    form->addRow(tr("&Reason"), reason_);
    QLabel* demand = makeParagraph(
        tr("This switches off something critical. To confirm, type: %1").arg(critical.join(", ")), "bad", "demand");
    form->addRow(demand);
    form->addRow(tr("&Name"), names_);
    form->setRowVisible(demand, !critical_.empty());
    form->setRowVisible(names_, !critical_.empty());
    form->addRow(tr("&Lasts"), expiry_);
    setTabOrder(reason_, names_);
    setTabOrder(names_, expiry_);
    form->addRow(tr("&For"), scope_);
    form->setRowVisible(scope_, fleet::hasChoiceOfScope(wanted_));
    form->addRow(QString{}, liftMasks_);
    form->addRow(QString{}, movePinned_);
    setTabOrder(expiry_, scope_);
    setTabOrder(scope_, liftMasks_);
    connect(scope_, &QComboBox::currentIndexChanged, this, &ChangeDialog::showPlan);
    connect(liftMasks_, &QCheckBox::toggled, this, &ChangeDialog::showPlan);
    form->setRowVisible(expiry_, plan_.canExpire);
    form->setRowVisible(movePinned_, plan_.movesPinnedGroup);
    terms_->setEnabled(wanted_.changesAnything() || fleet::hasChoiceOfScope(wanted_));
    connect(reason_, &QLineEdit::textChanged, this, &ChangeDialog::updateButtons);
    connect(names_, &QLineEdit::textChanged, this, &ChangeDialog::updateButtons);
    connect(movePinned_, &QCheckBox::toggled, this, &ChangeDialog::updateButtons);
    return terms_;
}

void ChangeDialog::apply() {
    if (run_ == nullptr) {
        const std::chrono::seconds ttl{expiry_->currentData().toLongLong()};
        run_ = new fleet::ChangeRun{
            *fleet_,
            plan_,
            {reason_->text().trimmed().toStdString(), ttl.count() > 0 ? std::optional<Duration>{ttl} : std::nullopt,
             movePinned_->isChecked()},
            this};
        connect(run_, &fleet::ChangeRun::progressed, this, &ChangeDialog::showResults);
        terms_->setEnabled(false);
        wasSent_ = true;
    }
    run_->send();
}

bool ChangeDialog::namesAreTyped() const {
    const QString typed = " " + names_->text().replace(QRegularExpression{"[,，]"}, " ").simplified() + " ";
    return std::ranges::all_of(critical_, [&](const std::string& name) {
        return typed.contains(" " + qt(name).replace(QRegularExpression{"[,，]"}, " ").simplified() + " ");
    });
}

void ChangeDialog::updateButtons() {
    inMemory_->setVisible(run_ != nullptr && run_->canKeepInMemory());
    onInstances_->setVisible(run_ != nullptr && run_->missedEtcd());
    force_->setVisible(run_ != nullptr && run_->canForce());
    if (run_ == nullptr) {
        apply_->setEnabled(plan_.changesAnything() && !reason_->text().trimmed().isEmpty() && namesAreTyped() &&
                           (!plan_.movesPinnedGroup || movePinned_->isChecked()));
        return;
    }
    apply_->setText(tr("Send again"));
    apply_->setVisible(run_->canResend());
    close_->setText(tr("Close"));
    close_->setEnabled(!run_->isWaiting());
    QPushButton* next = run_->canResend() ? apply_ : close_;
    next->setDefault(true);
    next->setFocus();
}

void ChangeDialog::showResults() {
    using Kind = fleet::Delivery::Kind;
    for (int row = 0; const std::optional<fleet::Delivery>& result : run_->results()) {
        QTreeWidgetItem& item = *targets_->topLevelItem(row++);
        if (!result) {
            showOutcome(item, tr("Sending…"), colour::muted);
        } else if (result->memoryOnly) {
            showOutcome(item, tr("Applied in memory only"), colour::warning);
        } else if (result->kind == Kind::Applied) {
            showOutcome(item, result->detail.empty() ? tr("Applied") : tr("Nothing to change"), colour::good);
        } else if (result->forService) {
            showOutcome(item, tr("Not in force: %1").arg(qt(result->detail)), colour::warning);
        } else if (result->kind == Kind::Refused) {
            const QString detail = qt(result->detail);
            showOutcome(item, result->wasSent ? tr("Refused: %1").arg(detail) : tr("Not sent: %1").arg(detail),
                        colour::bad);
        } else {
            showOutcome(item, tr("Unknown: %1").arg(qt(result->detail)), colour::warning);
        }
    }
    const char* whenDone = plan_.leftOut.empty() ? "good" : "warning";
    setRole(summary_, run_->isDone() ? whenDone : "bad");
    summary_->setText(run_->isWaiting() ? "" : qt(run_->summary()));
    summary_->setVisible(!run_->isWaiting());
    updateButtons();
    fitHeight(*this);
}

void ChangeDialog::reject() {
    if (run_ == nullptr || !run_->isWaiting()) {
        QDialog::reject();
    }
}

}  // namespace switchyard::ui
