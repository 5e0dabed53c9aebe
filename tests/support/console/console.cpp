#include "support/console/console.h"

#include "ui/charts/flow_diagram.h"
#include "ui/theme/theme.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QApplication>
#include <QDialog>
#include <QLabel>
#include <QMenu>
#include <QTreeView>

namespace switchyard::test {

const bool hasWidgets = useApplication([](int& argc, char** argv) -> std::unique_ptr<QCoreApplication> {
    auto application = std::make_unique<QApplication>(argc, argv);
    ui::applyTheme();
    return application;
});

Console::Console(const QString& home, const fleet::Resolver& resolve)
    : folder{home.isEmpty() ? scratch.path() : home},
      book{fleet, folder + "/agents.json", folder + "/history", resolve} {
    for (const QTreeView* view : window.findChildren<QTreeView*>()) {
        new QAbstractItemModelTester{view->model(), view->model()};
    }
    book.open({});
    window.show();
    QVERIFY(QTest::qWaitForWindowExposed(&window));
    EVENTUALLY_COMPARE(fleet.beginnings(), 1);
}

Console::~Console() { window.close(); }

void Console::watch(const std::string& url, const std::string& token) {
    book.watch({toQString(url), {}, QByteArray::fromStdString(token)});
}

const QWidget* Console::top() const {
    const QWidget* dialog = QApplication::activeModalWidget();
    return dialog != nullptr && dialog->parentWidget()->window() == &window ? dialog : &window;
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

void Console::clickCell(const QString& resource, Column column, Qt::KeyboardModifiers held) const {
    const QModelIndex index = indexOf(resource, column);
    QVERIFY2(index.isValid() && table()->isVisible() && !hasDialog(), qPrintable("cannot click " + resource));
    table()->scrollTo(index);
    QTest::mouseClick(table()->viewport(), Qt::LeftButton, held, table()->visualRect(index).center());
    QCoreApplication::processEvents();
}

QStringList Console::resources() const {
    const QAbstractItemModel& model = *table()->model();
    QStringList names;
    for (int service = 0; service < model.rowCount(); ++service) {
        const QModelIndex parent = model.index(service, 0);
        for (int row = 0; row < model.rowCount(parent); ++row) {
            names << parent.data().toString() + "/" + model.index(row, 0, parent).data().toString();
        }
    }
    return names;
}

void Console::clickRow(const QString& table, const QString& text, int column, Qt::KeyboardModifiers held) const {
    EVENTUALLY_CONTAINS(rows(table), text);
    const QString all = rows(table);
    auto* view = find<QTreeView>(table);
    QVERIFY(view->isVisible());
    const QModelIndex index = view->model()->index(static_cast<int>(all.left(all.indexOf(text)).count('\n')), column);
    view->scrollTo(index);
    QTest::mouseClick(view->viewport(), Qt::LeftButton, held, view->visualRect(index).center());
    QCoreApplication::processEvents();
}

void Console::choose(const QString& action) const {
    QTRY_VERIFY2_WITH_TIMEOUT(window.findChild<QAction*>(action) != nullptr, qPrintable(action), patience);
    auto* item = window.findChild<QAction*>(action);
    QVERIFY2(item->isVisible() && item->isEnabled(), qPrintable("cannot choose " + action));
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    for (QObject* holder : item->associatedObjects()) {
        if (auto* closed = qobject_cast<QMenu*>(holder); menu == nullptr && closed != nullptr) {
            (menu = closed)->popup({});
        }
    }
    QVERIFY2(menu != nullptr && menu->actions().contains(item), qPrintable("no menu has " + action));
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(item).center());
    QCoreApplication::processEvents();
}

void Console::press(const QKeySequence& keys) {
    QWidget* active = hasDialog() ? QApplication::activeModalWidget() : &window;
    active->activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(active));
    QTest::keySequence(active->windowHandle(), keys);
    QCoreApplication::processEvents();
}

void Console::giveFile(const QString& path) const { type("fileNameEdit", path + "\n"); }

QString Console::description(const QString& name) const {
    const auto* widget = find<QWidget>(name);
    return widget != nullptr && widget->isVisible() ? widget->accessibleDescription() : QString{};
}

bool Console::isEnabled(const QString& name) const {
    const auto* widget = find<QWidget>(name);
    [&] { QVERIFY2(widget != nullptr && widget->isVisible(), qPrintable("cannot see " + name)); }();
    return widget != nullptr && widget->isEnabled();
}

QString Console::applyAndClose(const QString& reason) const {
    QString summary = apply(reason);
    click("close");
    return summary;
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
