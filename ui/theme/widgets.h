#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QFrame>
#include <QLabel>
#include <QPushButton>

// Standard widgets in the console's style. A role picks a rule of the style sheet.
namespace switchyard::ui {

void setRole(QWidget* widget, const char* role);
void setTextColour(QLabel* label, const QColor& ink);

/// Shows its text as it is, never as HTML.
[[nodiscard]] QLabel* makeLabel(const QString& text = {}, const char* role = "", const char* objectName = "");
/// The same, wrapped and selectable.
[[nodiscard]] QLabel* makeParagraph(const QString& text = {}, const char* role = "", const char* objectName = "");
[[nodiscard]] QPushButton* makeButton(const QString& text, const char* role, const char* objectName);
[[nodiscard]] QComboBox* makeChoice(const char* objectName);
/// Takes the layout.
[[nodiscard]] QFrame* makePanel(QLayout* layout, int margin = 16);
/// A null widget is a stretch.
[[nodiscard]] QHBoxLayout* makeRow(std::initializer_list<QWidget*> widgets);

/// Makes a dialog as tall as its wrapped text needs at its width.
void fitHeight(QWidget& dialog);

/// Buttons and check boxes read `&` as a shortcut.
[[nodiscard]] inline QString literalCaption(QString text) { return text.replace('&', "&&"); }

}  // namespace switchyard::ui
