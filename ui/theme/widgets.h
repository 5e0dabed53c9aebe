#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QFrame>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>

// Standard widgets in the console's style. A role picks a rule of the style sheet.
namespace switchyard::ui {

void setRole(QWidget* widget, const char* role);
void setTextColour(QLabel* label, const QColor& ink);

/// Shows its text as it is, never as HTML.
[[nodiscard]] QLabel* makeLabel(const QString& text = {}, const char* role = "", const char* objectName = "");
/// The same, wrapped and selectable.
[[nodiscard]] QLabel* makeParagraph(const QString& text = {}, const char* role = "", const char* objectName = "");
[[nodiscard]] QPushButton* makeButton(const QString& text, const char* role, const char* objectName);
/// Has the action's name, and follows its text and whether it is enabled and visible.
[[nodiscard]] QPushButton* makeButton(QAction* action, const char* role = "");
/// Opens the menu without stopping the event loop. It owns the menu, unless that has a parent.
[[nodiscard]] QPushButton* makeMenuButton(const QString& text, const char* objectName, QMenu* menu);
[[nodiscard]] QComboBox* makeChoice(const char* objectName, const QString& accessibleName = {});
[[nodiscard]] QLineEdit* makeField(const char* objectName, const QString& text = {}, const QString& hint = {});
[[nodiscard]] QScrollArea* makeScrolling(QWidget* widget);
/// A row of tabs, each of which shows its widget. The first is chosen.
[[nodiscard]] QHBoxLayout* makeTabs(const std::vector<std::pair<QPushButton*, QWidget*>>& tabs);
/// Adds it to the owner's actions.
QAction* addCommand(QWidget* owner, const QString& text, const char* objectName, const QKeySequence& keys,
                    std::function<void()> run);
/// Makes a dialog that deletes itself when closed, and returns the column for its content.
[[nodiscard]] QVBoxLayout* setUpDialog(QDialog& dialog, const QString& title, int width);
/// Takes the layout.
[[nodiscard]] QFrame* makePanel(QLayout* layout, int margin = 16);
/// A null widget is a stretch.
[[nodiscard]] QHBoxLayout* makeRow(std::initializer_list<QWidget*> widgets);

/// Makes a dialog as tall as its wrapped text needs at its width.
void fitHeight(QWidget& dialog);

/// Buttons and check boxes read `&` as a shortcut.
[[nodiscard]] inline QString literalCaption(QString text) { return text.replace('&', "&&"); }

}  // namespace switchyard::ui
