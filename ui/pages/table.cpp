#include "ui/pages/table.h"

#include "ui/theme/format.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <switchyard/fleet/analysis/event_export.h>

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QTimer>

namespace switchyard::ui {

Table::Table(const char* objectName, const QString& accessibleName, QAbstractItemModel* model, const QWidget* owner)
    : owner_{owner} {
    setObjectName(objectName);
    setAccessibleName(accessibleName);
    setModel(model);
    setIndentation(0);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setSelectionMode(ExtendedSelection);
    header()->setSectionsMovable(false);
}

void Table::fitToText(int widest) {
    setProperty("role", "list");
    header()->setResizeContentsPrecision(20);
    header()->setDefaultSectionSize(30);
    auto* soon = new QTimer{this};
    soon->setSingleShot(true);
    connect(soon, &QTimer::timeout, this, [this, widest] { widenColumns(widest); });
    connect(model(), &QAbstractItemModel::dataChanged, soon, qOverload<>(&QTimer::start));
    soon->start(0);
}

// Columns never shrink, or figures that tick would make them jitter. One that the operator has sized stays so.
void Table::widenColumns(int widest) {
    for (int column = 0; column + 1 < header()->count(); ++column) {
        const QByteArray fitted = "fitted" + QByteArray::number(column);
        if (const QVariant last = property(fitted); !last.isValid() || last.toInt() == columnWidth(column)) {
            const int needed = std::max(sizeHintForColumn(column), header()->sectionSizeHint(column) + 10);
            setColumnWidth(column, std::max(columnWidth(column), std::min(needed, widest)));
            setProperty(fitted, columnWidth(column));
        }
    }
}

QWidget* Table::makeRowInFull() {
    QLabel* label = makeParagraph({}, "muted");
    label->setMargin(6);
    label->hide();
    const auto follow = [this, label] {
        QStringList cells;
        for (int column = 0; selectionModel()->isSelected(currentIndex()) && column < model()->columnCount();
             ++column) {
            cells << currentIndex().siblingAtColumn(column).data().toString();
        }
        cells.removeAll("");
        cells.removeAll(noFigure());
        label->setText(breakable(shortened(cells.join("  ·  "), 900)));
        label->setVisible(!cells.isEmpty());
    };
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, label, follow, Qt::QueuedConnection);
    connect(model(), &QAbstractItemModel::dataChanged, label, follow, Qt::QueuedConnection);
    return label;
}

void Table::setPlaceholder(const QString& text) {
    if (std::exchange(placeholder_, text) != text) {
        viewport()->update();
    }
}

QModelIndexList Table::chosenRows() const {
    QModelIndexList rows;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); range.isValid() && range.left() == 0 && row <= range.bottom(); ++row) {
            rows << model()->index(row, 0, range.parent());
        }
    }
    std::ranges::sort(rows, {}, [](const QModelIndex& row) {
        return row.parent().isValid() ? std::pair{row.parent().row(), row.row()} : std::pair{row.row(), -1};
    });
    return rows;
}

void Table::copyRows() const {
    QString text;
    for (const QModelIndex& row : chosenRows()) {
        QStringList cells;
        if (row.parent().isValid()) {
            cells << row.parent().data().toString();
        }
        for (int column = 0; column < model()->columnCount(); ++column) {
            cells << row.siblingAtColumn(column).data().toString();
        }
        for (QString& cell : cells) {
            cell = qt(fleet::spreadsheetText(cell.toStdString()));
        }
        text += cells.join('\t') + '\n';
    }
    if (!text.isEmpty()) {
        QGuiApplication::clipboard()->setText(text);
    }
}

void Table::paintEvent(QPaintEvent* event) {
    QTreeView::paintEvent(event);
    if (model()->rowCount() == 0) {
        QPainter painter{viewport()};
        painter.setPen(colour::muted);
        painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, placeholder_);
    }
}

void Table::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy)) {
        copyRows();
    } else if (event->key() == Qt::Key_Down && !selectionModel()->hasSelection() && currentIndex().isValid()) {
        selectionModel()->select(currentIndex(), QItemSelectionModel::Select | QItemSelectionModel::Rows);
    } else {
        QTreeView::keyPressEvent(event);
    }
}

void Table::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu{this};
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addActions(owner_->actions());
    menu->addSeparator();
    menu->addAction(tr("Copy rows"), this, &Table::copyRows)->setEnabled(selectionModel()->hasSelection());
    menu->popup(event->globalPos());
}

}  // namespace switchyard::ui
