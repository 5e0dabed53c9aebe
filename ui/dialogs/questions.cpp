#include "ui/dialogs/questions.h"

#include <QDateTime>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace switchyard::ui {
namespace {

QMessageBox* openBox(QWidget* parent, const QString& title, const QString& text, QMessageBox::StandardButtons buttons) {
    auto* box = new QMessageBox{QMessageBox::NoIcon, title, {}, buttons, parent};
    box->setTextFormat(Qt::PlainText);
    box->setText(text);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
    return box;
}

QFileDialog* makeFileDialog(QWidget* parent, const QString& title, const QString& patterns, OnFile onFile) {
    auto* dialog = new QFileDialog{parent, title};
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setNameFilters({patterns, "*"});
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, std::move(onFile));
    return dialog;
}

}  // namespace

void askToConfirm(QWidget* parent, const QString& title, const QString& question, std::function<void()> onYes) {
    const QMessageBox* box = openBox(parent, title, question, QMessageBox::Yes | QMessageBox::Cancel);
    QObject::connect(box->button(QMessageBox::Yes), &QPushButton::clicked, parent, std::move(onYes));
}

void askWhereToSave(QWidget* parent, const QString& title, const QString& stem, const QString& suffix, OnFile onFile) {
    QFileDialog* dialog = makeFileDialog(parent, title, "*." + suffix, std::move(onFile));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->selectFile(stem + QDateTime::currentDateTime().toString("-yyyy-MM-dd-HHmm.") + suffix);
    dialog->open();
}

void askWhatToOpen(QWidget* parent, const QString& title, const QString& patterns, OnFile onFile) {
    QFileDialog* dialog = makeFileDialog(parent, title, patterns, std::move(onFile));
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void tell(QWidget* parent, const QString& title, const QString& text) { openBox(parent, title, text, QMessageBox::Ok); }

}  // namespace switchyard::ui
