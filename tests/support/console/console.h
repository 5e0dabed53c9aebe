#pragma once

#include "support/suite.h"
#include "ui/models/overview_model.h"
#include "ui/pages/main_window.h"

#include <QTemporaryDir>

class QTreeView;

namespace switchyard::test {

/// The real window, worked with clicks and keys and read as it shows. A widget that is missing, hidden or disabled
/// when it is needed fails the test.
class Console {
public:
    /// Loads the agents saved in `settings`, if that is given.
    explicit Console(const QString& settings = {});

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
    void clickCell(const QString& resource, Column column = Column::Name) const;
    void chooseGroup(const std::string& group) const;

    /// The rows of a table, with `|` between the cells.
    [[nodiscard]] QString rows(const QString& name) const;
    /// Gives the open change dialog a reason, presses Enter, and returns its summary once all have answered.
    [[nodiscard]] QString apply(const QString& reason) const;

    QTemporaryDir folder;
    fleet::Fleet fleet;
    fleet::AgentBook book;
    ui::MainWindow window{fleet, book};

private:
    [[nodiscard]] const QWidget* top() const;
    [[nodiscard]] QModelIndex indexOf(const QString& resource, Column column) const;
    [[nodiscard]] QTreeView* table() const;
};

}  // namespace switchyard::test
