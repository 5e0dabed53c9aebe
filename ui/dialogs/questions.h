#pragma once

#include <QWidget>

#include <functional>

// Small dialogs that return at once, and call back unless they are cancelled. They go with their parent.
namespace switchyard::ui {

using OnFile = std::function<void(const QString& file)>;

void askToConfirm(QWidget* parent, const QString& title, const QString& question, std::function<void()> onYes);
/// Suggests a name that has the stem and the present time.
void askWhereToSave(QWidget* parent, const QString& title, const QString& stem, const QString& suffix, OnFile onFile);
/// `patterns` is as in `*.yaml *.json`.
void askWhatToOpen(QWidget* parent, const QString& title, const QString& patterns, OnFile onFile);
void tell(QWidget* parent, const QString& title, const QString& text);

}  // namespace switchyard::ui
