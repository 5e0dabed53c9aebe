#pragma once

#include <switchyard/fleet/history/playback.h>

#include <QScrollArea>

class QComboBox;
class QLabel;
class QPushButton;

namespace switchyard::ui {

class ActivityPanel;
class PatternsPanel;
class StateDiagram;

/// One resource in depth, on all its instances or on one: why it is in its state, and its activity or its patterns.
class DetailPane : public QScrollArea {
    Q_OBJECT

public:
    DetailPane(fleet::Playback& playback, QLayout* buttons, QAction* replay);

    /// Null shows nothing. `selected` counts the rows that the buttons act on.
    void show(const fleet::ResourceView* resource, const fleet::Snapshot& snapshot, std::size_t selected);
    /// The address of the instance that it is narrowed to. Empty for all.
    [[nodiscard]] QString instance() const;

    void showAllInstances();
    void showCharts();

signals:
    void instanceChanged();
    void discardClicked(const switchyard::fleet::HeldLetter& letter);

private:
    void listInstances(const fleet::ResourceView& resource, bool mayNarrow);
    [[nodiscard]] const fleet::ResourceView* onInstance(const fleet::ResourceView& resource,
                                                        const fleet::Snapshot& snapshot) const;

    fleet::Playback* playback_;
    QLabel* title_;
    QComboBox* instances_;
    QList<std::pair<QString, QString>> listed_;
    std::string service_;
    QLabel* nothing_;
    QLabel* why_;
    StateDiagram* diagram_;
    QLabel* several_;
    QPushButton* activityTab_;
    QPushButton* patternsTab_;
    ActivityPanel* activity_;
    PatternsPanel* patterns_;
};

}  // namespace switchyard::ui
