#pragma once

#include <QTreeView>

namespace switchyard::ui {

/// Rows that can be selected together and copied, with a menu of their owner's actions.
class Table : public QTreeView {
    Q_OBJECT

public:
    Table(const char* objectName, const QString& accessibleName, QAbstractItemModel* model, const QWidget* owner);

    /// For a flat list: pads the cells, and widens each column to its text, up to a bound.
    void fitToText(int widest = 300);
    /// A label that has the current row uncut, while it is selected.
    [[nodiscard]] QWidget* makeRowInFull();
    /// Shown while there are no rows.
    void setPlaceholder(const QString& text);
    /// From the top down.
    [[nodiscard]] QModelIndexList chosenRows() const;
    /// Puts them on the clipboard, with tabs between the cells.
    void copyRows() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void widenColumns(int widest);

    const QWidget* owner_;
    QString placeholder_;
};

}  // namespace switchyard::ui
