#include "ui/pages/weights_editor.h"

#include "ui/charts/flow_diagram.h"
#include "ui/theme/format.h"
#include "ui/theme/widgets.h"

#include <QDoubleSpinBox>
#include <QSlider>

namespace switchyard::ui {

WeightsEditor::WeightsEditor() : ramp_{new QWidget} {
    QHBoxLayout* steps = makeRow({makeLabel(tr("Ramp"), "muted")});
    for (const int percent : {0, 1, 5, 20, 50, 100}) {
        QPushButton* step =
            makeButton(QString{"%1 %"}.arg(percent), "step", qPrintable(QString{"ramp%1"}.arg(percent)));
        step->setCheckable(true);
        steps->addWidget(steps_.emplace_back(step, Percent{1.0 * percent}).first, 1);
        connect(step, &QPushButton::clicked, this, [this, percent] { setShare(candidate_, percent * 10); });
    }
    steps->setContentsMargins({});
    ramp_->setLayout(steps);
    auto* layout = new QVBoxLayout{this};
    layout->setContentsMargins({});
    layout->setSpacing(8);
    layout->addWidget(ramp_);
    layout->addStretch();
}

void WeightsEditor::rebuild(const std::vector<std::string>& pools) {
    delete rowsHolder_;
    rows_.clear();
    rowsHolder_ = new QWidget;
    auto* grid = new QGridLayout{rowsHolder_};
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(14);
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(1, 1);
    for (int line = 0; const std::string& pool : pools) {
        const Row& row = rows_.emplace_back(pool, new QSlider{Qt::Horizontal}, new QDoubleSpinBox);
        row.slider->setRange(0, 100);
        row.slider->setAccessibleName(qt(pool));
        row.number->setObjectName("share:" + qt(pool));
        row.number->setAccessibleName(qt(pool));
        row.number->setRange(0, 100);
        row.number->setDecimals(1);
        row.number->setSuffix(" %");
        row.number->setAlignment(Qt::AlignRight);
        row.number->setButtonSymbols(QAbstractSpinBox::NoButtons);
        row.number->setKeyboardTracking(false);
        grid->addWidget(makeLabel(shortened(qt(pool), 20)), line, 0);
        grid->addWidget(row.slider, line, 1);
        grid->addWidget(row.number, line++, 2);
        connect(row.slider, &QSlider::valueChanged, this, [this, pool](int percent) { setShare(pool, percent * 10); });
        connect(row.number, &QDoubleSpinBox::valueChanged, this,
                [this, pool](double percent) { setShare(pool, Percent{percent}.tenths); });
    }
    qobject_cast<QBoxLayout*>(layout())->insertWidget(0, rowsHolder_);
}

void WeightsEditor::show(const std::string& routeName, const RoutePolicy& route, const GroupPolicy& group) {
    const std::vector<std::string> pools = poolsInOrder(route);
    const bool samePools = std::ranges::equal(rows_, pools, {}, &Row::pool);
    const bool sameSubject = std::exchange(subject_, routeName + "/" + group.name) == routeName + "/" + group.name;
    const Weights before = std::exchange(inForce_, withoutZeros(group.weights));

    candidate_ = route.candidate;
    if (!samePools) {
        rebuild(pools);
    }
    ramp_->setVisible(route.pools.contains(candidate_));
    if (!samePools || !sameSubject || (weights() == before && before != inForce_)) {
        draft_ = inForce_;
        showDraft();
    }
}

void WeightsEditor::setShare(const std::string& pool, int tenths) {
    std::vector<std::string> others;
    for (const Row& row : rows_) {
        if (row.pool != pool) {
            others.insert(others.begin(), row.pool);
        }
    }
    int wanted = tenths - draft_[pool].tenths;
    for (const std::string& other : others) {
        const int taken = std::min(wanted, draft_[other].tenths);
        draft_[other].tenths -= taken;
        draft_[pool].tenths += taken;
        wanted -= taken;
    }
    showDraft();
    emit edited();
}

void WeightsEditor::showDraft() {
    for (const Row& row : rows_) {
        const QSignalBlocker quietSlider{row.slider};
        const QSignalBlocker quietNumber{row.number};
        row.slider->setValue(qRound(weightOf(draft_, row.pool).value()));
        row.number->setValue(weightOf(draft_, row.pool).value());
    }
    for (const auto& [step, share] : steps_) {
        step->setChecked(weightOf(draft_, candidate_) == share);
        step->setToolTip(literalTooltip(tr("Send %1 % to %2").arg(share.value()).arg(qt(candidate_))));
    }
}

}  // namespace switchyard::ui
