#include "support/console/console.h"

#include "ui/charts/flow_diagram.h"
#include "ui/theme/theme.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QApplication>
#include <QDialog>
#include <QLabel>
#include <QTreeView>

namespace switchyard::test {

const bool hasWidgets = useApplication([](int& argc, char** argv) -> std::unique_ptr<QCoreApplication> {
    auto application = std::make_unique<QApplication>(argc, argv);
    ui::applyTheme();
    return application;
});

Console::Console(const QString& settings)
    : book{fleet, settings.isEmpty() ? folder.filePath("agents.json") : settings} {
    for (const char* name : {"resources", "agents"}) {
        new QAbstractItemModelTester{find<QTreeView>(name)->model(), &window};
    }
    window.warn(book.load());
    window.show();
    QVERIFY(QTest::qWaitForWindowExposed(&window));
}

void Console::watch(const std::string& url, const std::string& token) {
    book.watch({toQString(url), {}, QByteArray::fromStdString(token)});
}

const QWidget* Console::top() const {
    for (const QDialog* dialog : window.findChildren<QDialog*>()) {
        if (dialog->isVisible()) {
            return dialog;
        }
    }
    return &window;
}

void Console::click(const QString& name) const {
    auto* button = find<QAbstractButton>(name);
    QVERIFY2(button != nullptr && button->isVisible() && button->isEnabled(), qPrintable("cannot click " + name));
    QTest::mouseClick(button, Qt::LeftButton, {}, {10, button->height() / 2});
    QCoreApplication::processEvents();
}

void Console::type(const QString& name, const QString& text) const {
    auto* field = find<QWidget>(name);
    QVERIFY2(field != nullptr && field->isVisible() && field->isEnabled(), qPrintable("cannot type in " + name));
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(field, Qt::Key_Delete);
    for (const QChar letter : text) {
        QTest::sendKeyEvent(QTest::Click, field, letter == '\n' ? Qt::Key_Return : Qt::Key_unknown, letter,
                            Qt::NoModifier);
    }
}

QString Console::text(const QString& name) const {
    const auto* widget = find<QWidget>(name);
    return widget != nullptr && widget->isVisible() ? widget->property("text").toString() : QString{};
}

QTreeView* Console::table() const { return window.findChild<QTreeView*>("resources"); }

QModelIndex Console::indexOf(const QString& resource, Column column) const {
    return qobject_cast<ui::OverviewModel*>(table()->model())
        ->indexOf({resource.section('/', 0, 0).toStdString(), resource.section('/', 1).toStdString()}, column);
}

QString Console::cell(const QString& resource, Column column) const {
    return table()->isVisible() && !table()->isColumnHidden(column) ? indexOf(resource, column).data().toString()
                                                                    : QString{};
}

void Console::clickCell(const QString& resource, Column column) const {
    const QModelIndex index = indexOf(resource, column);
    QVERIFY2(index.isValid() && table()->isVisible() && !hasDialog(), qPrintable("cannot click " + resource));
    table()->scrollTo(index);
    QTest::mouseClick(table()->viewport(), Qt::LeftButton, {}, table()->visualRect(index).center());
    QCoreApplication::processEvents();
}

void Console::chooseGroup(const std::string& group) const {
    auto* flows = find<ui::FlowDiagram>();
    QVERIFY(flows != nullptr && flows->isVisible() && !flows->cardOf(group).isEmpty());
    QTest::mouseClick(flows, Qt::LeftButton, {}, flows->cardOf(group).center());
}

QString Console::rows(const QString& name) const {
    const auto* view = find<QTreeView>(name);
    QStringList lines;
    for (int row = 0; view != nullptr && row < view->model()->rowCount(); ++row) {
        QStringList cells;
        for (int column = 0; column < view->model()->columnCount(); ++column) {
            cells << view->model()->index(row, column).data().toString();
        }
        lines << cells.join('|');
    }
    return lines.join('\n');
}

QString Console::apply(const QString& reason) const {
    type("reason", reason + "\n");
    return QTest::qWaitFor([this] { return !text("summary").isEmpty(); }, patience) ? text("summary")
                                                                                    : "no summary came";
}

}  // namespace switchyard::test
