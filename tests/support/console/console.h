#pragma once

#include "support/suite.h"
#include "ui/models/overview_model.h"
#include "ui/window/main_window.h"

#include <QTemporaryDir>

class QTreeView;

namespace switchyard::test {

/// The real window, worked with clicks and keys and read as it shows. A widget that is missing, hidden or disabled
/// when it is needed fails the test.
class Console {
public:
    /// With the saved agents, the preferences and the history that an earlier one left in that folder, if one is given.
    explicit Console(const QString& home = {}, const fleet::Resolver& resolve = fleet::resolveName);
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;
    ~Console();

    void watch(const std::string& url, const std::string& token);

    /// In the open dialog, if there is one.
    template <class Widget>
    [[nodiscard]] Widget* find(const QString& name = {}) const {
        return top()->findChild<Widget*>(name);
    }
    [[nodiscard]] bool hasDialog() const { return top() != &window; }

    void click(const QString& name) const;
    /// Replaces the text of a field.
    void type(const QString& name, const QString& text) const;
    /// Empty if the label or button is not showing.
    [[nodiscard]] QString text(const QString& name) const;

    using Column = ui::OverviewModel::Column;
    /// `resource` is `service/name`.
    [[nodiscard]] QString cell(const QString& resource, Column column = Column::State) const;
    void clickCell(const QString& resource, Column column = Column::Name, Qt::KeyboardModifiers held = {}) const;
    /// Each as `service/name`, from the top down.
    [[nodiscard]] QStringList resources() const;
    /// Clicks the first row of a table that has the text.
    void clickRow(const QString& table, const QString& text, int column = 1, Qt::KeyboardModifiers held = {}) const;
    /// Clicks an item in its menu, once it is there.
    void choose(const QString& action) const;
    /// As a keyboard sends it: to the widget that has the focus.
    void press(const QKeySequence& keys);
    /// Answers the open file dialog.
    void giveFile(const QString& path) const;
    /// What a custom widget tells a screen reader.
    [[nodiscard]] QString description(const QString& name) const;
    [[nodiscard]] bool isEnabled(const QString& name) const;
    void chooseGroup(const std::string& group) const;

    /// The rows of a table, with `|` between the cells.
    [[nodiscard]] QString rows(const QString& name) const;
    /// Gives the open change dialog a reason, presses Enter, and returns its summary once all have answered.
    [[nodiscard]] QString apply(const QString& reason) const;

    /// The same, and then closes the dialog.
    [[nodiscard]] QString applyAndClose(const QString& reason) const;

    QTemporaryDir scratch;
    QString folder;
    ui::Preferences preferences{folder + "/console.ini"};
    fleet::Fleet fleet;
    fleet::AgentBook book;
    fleet::Playback playback{fleet};
    ui::MainWindow window{{fleet, book, playback, preferences}};

private:
    [[nodiscard]] const QWidget* top() const;
    [[nodiscard]] QModelIndex indexOf(const QString& resource, Column column) const;
    [[nodiscard]] QTreeView* table() const;
};

}  // namespace switchyard::test
