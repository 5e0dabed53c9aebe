#pragma once

#include <switchyard/fleet/analysis/patterns.h>

#include <QWidget>

class QLabel;
class QPushButton;
class QVBoxLayout;

namespace switchyard::ui {

/// The live state of each pattern of one resource, and its dead letters.
class PatternsPanel : public QWidget {
    Q_OBJECT

public:
    /// The button to replay follows the action, and those to discard are enabled with it.
    explicit PatternsPanel(QAction* replay);

    void show(const fleet::ResourceView& resource, const std::vector<fleet::PatternView>& patterns);

signals:

    void discardClicked(const switchyard::fleet::HeldLetter& letter);

private:
    class Card;

    struct LetterRow {
        QWidget* row;
        QLabel* text;
    };

    void showLetters(const fleet::ResourceView& resource);

    QVBoxLayout* cardColumn_;
    std::vector<Card*> cards_;
    QLabel* none_;
    QWidget* letterHeading_;
    std::vector<LetterRow> letterRows_;
    std::vector<fleet::HeldLetter> letters_;
};

}  // namespace switchyard::ui
