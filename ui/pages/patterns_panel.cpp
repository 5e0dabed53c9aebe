#include "ui/pages/patterns_panel.h"

#include "ui/charts/gauge.h"
#include "ui/theme/format.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

namespace switchyard::ui {
namespace {

QWidget* holding(QLayout* layout) {
    auto* holder = new QWidget;
    layout->setContentsMargins({});
    holder->setLayout(layout);
    return holder;
}

}  // namespace

class PatternsPanel::Card : public QFrame {
public:
    Card() {
        setProperty("role", "card");
        auto* column = new QVBoxLayout{this};
        column->setContentsMargins(12, 10, 12, 10);
        column->setSpacing(5);
        column->addLayout(makeRow({title_, nullptr, state_}));
        column->addWidget(gauge_);
        column->addWidget(settings_);
        column->addLayout(grid_);
        grid_->setVerticalSpacing(3);
        grid_->setColumnStretch(0, 1);
    }

    void show(const fleet::PatternView& pattern) {
        title_->setText(qt(pattern.title));
        state_->setText(qt(pattern.state));
        setTextColour(state_, fleet::isProblem(pattern.condition) ? colourOf(pattern.condition) : colour::text);
        gauge_->setVisible(pattern.fill.has_value());
        gauge_->show(pattern.fill.value_or(0),
                     fleet::isProblem(pattern.condition) ? colourOf(pattern.condition) : colour::accent);
        settings_->setText(qt(pattern.settings));
        while (rows_.size() < pattern.rows.size()) {
            const int row = static_cast<int>(rows_.size());
            const auto& [name, figure] = rows_.emplace_back(makeParagraph(), makeLabel({}, "heading"));
            grid_->addWidget(name, row, 0);
            grid_->addWidget(figure, row, 1, Qt::AlignRight | Qt::AlignTop);
        }
        QStringList spoken{title_->text(), state_->text(), settings_->text()};
        for (std::size_t index = 0; index < rows_.size(); ++index) {
            const auto& [name, figure] = rows_[index];
            name->setVisible(index < pattern.rows.size());
            figure->setVisible(index < pattern.rows.size());
            if (index < pattern.rows.size()) {
                name->setText(breakable(qt(pattern.rows[index].name)));
                figure->setText(qt(pattern.rows[index].figure));
                spoken << qt(pattern.rows[index].name) + ": " + figure->text();
            }
        }
        setAccessibleDescription(spoken.join(" | "));
    }

private:
    QLabel* title_ = makeLabel({}, "heading");
    QLabel* state_ = makeLabel({}, "heading");
    Gauge* gauge_ = new Gauge;
    QLabel* settings_ = makeParagraph({}, "muted");
    QGridLayout* grid_ = new QGridLayout;
    std::vector<std::pair<QLabel*, QLabel*>> rows_;
};

PatternsPanel::PatternsPanel(QAction* replay) : cardColumn_{new QVBoxLayout}, none_{makeParagraph({}, "muted")} {
    setObjectName("patterns");

    letterHeading_ = holding(makeRow({makeLabel(tr("Oldest dead letters"), "heading"), nullptr, makeButton(replay)}));
    auto* column = new QVBoxLayout{this};
    column->setContentsMargins({});
    column->setSpacing(8);
    column->addWidget(letterHeading_);
    constexpr std::size_t mostLetters = 3;
    for (std::size_t index = 0; index < mostLetters; ++index) {
        QLabel* text = makeParagraph({}, "", "deadLetter");
        QPushButton* discard = makeButton(tr("Discard…"), "", "discard");
        column->addWidget(letterRows_.emplace_back(holding(makeRow({text, discard})), text).row);
        connect(replay, &QAction::enabledChanged, discard, &QWidget::setEnabled);
        connect(discard, &QPushButton::clicked, this,
                [this, index] { emit discardClicked(fleet::HeldLetter{letters_.at(index)}); });
    }
    column->addLayout(cardColumn_);
    column->addWidget(none_);
    column->addStretch();
}

void PatternsPanel::show(const fleet::ResourceView& resource, const std::vector<fleet::PatternView>& patterns) {
    while (cards_.size() < patterns.size()) {
        cardColumn_->addWidget(cards_.emplace_back(new Card));
    }
    QStringList spoken;
    for (std::size_t index = 0; index < cards_.size(); ++index) {
        cards_[index]->setVisible(index < patterns.size());
        if (index < patterns.size()) {
            cards_[index]->show(patterns[index]);
            spoken << cards_[index]->accessibleDescription();
        }
    }
    setAccessibleDescription(spoken.join('\n'));
    none_->setVisible(patterns.empty());
    none_->setText(resource.hasData() ? tr("It has no limit, bulkhead, breaker or other pattern.") : tr("No data."));
    showLetters(resource);
}

void PatternsPanel::showLetters(const fleet::ResourceView& resource) {
    letters_ = resource.patterns.deadLetters;
    letterHeading_->setVisible(!letters_.empty());
    for (std::size_t index = 0; index < letterRows_.size(); ++index) {
        letterRows_[index].row->setVisible(index < letters_.size());
        if (index < letters_.size()) {
            const DeadLetter& letter = letters_[index].letter;
            letterRows_[index].text->setText(
                breakable(tr("“%1”: %2").arg(qt(letter.key), shortened(qt(letter.error), 120))));
        }
    }
}

}  // namespace switchyard::ui
