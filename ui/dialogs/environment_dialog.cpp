#include "ui/dialogs/environment_dialog.h"

#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QCheckBox>
#include <QFormLayout>

namespace switchyard::ui {

EnvironmentDialog::EnvironmentDialog(fleet::AgentBook& book, Use use, QWidget* parent) : QDialog{parent} {
    const bool creates = use == Use::Create;
    const fleet::Look look = creates ? fleet::Look{} : book.environment().look;
    QVBoxLayout* layout = setUpDialog(*this, creates ? tr("New environment") : tr("This environment"), 520);
    QLineEdit* name = makeField("name", {}, "production");
    QComboBox* hue = makeChoice("hue");
    for (const QString& word : {tr("Grey"), tr("Red"), tr("Amber"), tr("Green"), tr("Blue"), tr("Purple")}) {
        QPixmap swatch{12, 12};
        swatch.fill(colourOf(static_cast<fleet::Hue>(hue->count())));
        hue->addItem(swatch, word);
    }
    hue->setCurrentIndex(static_cast<int>(look.colour));
    auto* readOnly = new QCheckBox{tr("&Read-only: send no change, whatever the token allows")};
    readOnly->setObjectName("readOnly");
    readOnly->setChecked(look.readOnly);
    auto* form = new QFormLayout;
    layout->addLayout(form);
    form->addRow(tr("&Name"), name);
    form->addRow(tr("&Colour"), hue);
    form->addRow(QString{}, readOnly);
    form->setRowVisible(name, creates);
    QLabel* trouble = makeParagraph({}, "warning", "trouble");
    layout->addWidget(trouble);
    trouble->hide();
    QPushButton* cancel = makeButton(tr("Cancel"), "", "cancel");
    QPushButton* save = makeButton(creates ? tr("Create") : tr("Save"), "primary", "save");
    layout->addLayout(makeRow({nullptr, cancel, save}));
    save->setDefault(true);

    const auto done = [=, this](const QString& problem) {
        if (problem.isEmpty()) {
            accept();
            return;
        }
        trouble->setText(
            (creates ? tr("It was not created: %1.") : tr("It holds until the console is closed: %1.")).arg(problem));
        trouble->show();
        cancel->setText(tr("Close"));
        fitHeight(*this);
    };
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(save, &QPushButton::clicked, this, [=, this, &book] {
        const fleet::Look chosen{static_cast<fleet::Hue>(hue->currentIndex()), readOnly->isChecked()};
        creates ? book.create(name->text().trimmed(), chosen, this, done) : book.setLook(chosen, this, done);
    });
    fitHeight(*this);
}

}  // namespace switchyard::ui
