#include "ui/dialogs/agent_dialog.h"

#include "ui/theme/format.h"
#include "ui/theme/widgets.h"

#include <switchyard/fleet/environments/keychain.h>

#include <QCheckBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QRegularExpression>

namespace switchyard::ui {
namespace {

/// In the order of the dialog's choice.
constexpr std::array addressPrefixes{QLatin1StringView{""}, fleet::dnsSourcePrefix, fleet::fileSourcePrefix};

QString pinsOf(const fleet::AgentAccess& access) {
    QStringList pins;
    std::ranges::transform(access.passage.fingerprints, std::back_inserter(pins), fleet::formatFingerprint);
    return pins.join(", ");
}

}  // namespace

AgentDialog::AgentDialog(fleet::AgentBook& book, const QString& url, QWidget* parent)
    : QDialog{parent},

      book_{&book},
      kind_{makeChoice("kind")},
      url_{makeField("url", url)},
      token_{makeField("token", {}, tr("By default in the file “token” in the agent's state_dir"))},
      caFile_{makeField("caFile", book.accessTo(url).passage.caFile,
                        tr("For https with a private authority: its PEM file"))},
      fingerprint_{makeField("fingerprint", pinsOf(book.accessTo(url)),
                             tr("Or the SHA-256 fingerprint of the one certificate to trust"))},
      clearText_{new QCheckBox{tr("Allow the token to cross the network in clear, as within a service mesh")}},
      verdict_{makeParagraph({}, "", "verdict")},
      trust_{makeButton(tr("Trust this certificate"), "", "trust")},
      test_{makeButton(tr("Test connection"), "", "test")},
      add_{makeButton({}, "primary", "add")} {
    QVBoxLayout* layout = setUpDialog(*this, url.isEmpty() ? tr("Add agent") : tr("Edit agent"), 680);
    kind_->addItems({tr("One agent, by its address"), tr("Every address of a DNS name"),
                     tr("The targets in a file_sd file, as it changes")});
    token_->setEchoMode(QLineEdit::Password);
    url_->setReadOnly(!url.isEmpty());
    verdict_->setMinimumHeight(54);
    verdict_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    clearText_->setObjectName("clearText");
    clearText_->setChecked(book.accessTo(url).passage.allowClearText);

    auto* form = new QFormLayout;
    form->addRow(tr("&Watch"), kind_);
    form->addRow(tr("&Address"), url_);
    form->addRow(tr("&Token"), token_);
    form->addRow(tr("&CA file"), caFile_);
    form->addRow(tr("&Fingerprint"), fingerprint_);
    form->addRow(QString{}, clearText_);
    QPushButton* cancel = makeButton(tr("Cancel"), "", "cancel");
    layout->addLayout(form);
    form->setRowVisible(kind_, url.isEmpty());
    layout->addWidget(verdict_);
    layout->addLayout(makeRow({test_, trust_, nullptr, cancel, add_}));

    add_->setDefault(true);
    (url.isEmpty() ? url_ : token_)->setFocus();
    for (QLineEdit* field : {url_, token_, caFile_, fingerprint_}) {
        connect(field, &QLineEdit::textChanged, this, &AgentDialog::reset);
    }
    connect(kind_, &QComboBox::currentIndexChanged, this, &AgentDialog::chooseKind);
    connect(trust_, &QPushButton::clicked, this, [this] {
        const QString fingerprint = offered_;
        caFile_->clear();
        fingerprint_->setText(fingerprint);
        add_->setFocus();
        test(false);
    });
    connect(clearText_, &QCheckBox::toggled, this, &AgentDialog::reset);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(test_, &QPushButton::clicked, this, [this] { test(false); });
    connect(add_, &QPushButton::clicked, this, [this] { forMemoryOnly_ ? add(*forMemoryOnly_) : test(true); });
    chooseKind();
}

void AgentDialog::chooseKind() {
    url_->setPlaceholderText(
        QStringList{"http://127.0.0.1:7700", "https://checkout.internal:7700", "/etc/switchyard/agents.json"}.value(
            kind_->currentIndex()));
    reset();
}

void AgentDialog::offerTrust(const QString& problem) {
    static const QRegularExpression fingerprint{"sha256:[0-9a-f]{64}"};
    // A pin that no longer matches, or one for many agents, is not to be replaced with one click.
    const bool isFirstContact = fingerprint_->text().trimmed().isEmpty() && kind_->currentIndex() == 0 &&
                                !fleet::isSource(url_->text().trimmed());
    offered_ = isFirstContact ? fingerprint.match(problem).captured() : "";
    trust_->setVisible(!offered_.isEmpty());
    report(tr("Cannot connect: %1.").arg(problem) +
               (offered_.isEmpty()
                    ? ""
                    : tr("\nThe token has not been sent. Trust it only if this command, on the agent's "
                         "machine, prints the same digits: openssl x509 -noout -fingerprint -sha256 -in CERT")),
           offered_.isEmpty() ? "bad" : "warning");
}

void AgentDialog::reset() {
    step_ = std::make_unique<QObject>();
    forMemoryOnly_.reset();
    trust_->hide();
    add_->setText(url_->isReadOnly() ? tr("Save") : tr("Add"));
    report(kind_->currentIndex() == 0 && !fleet::isSource(url_->text().trimmed())
               ? tr("The token is kept in the system's keychain, and sent only to this address.")
               : tr("The token is kept in the system's keychain, and sent to every address that is listed."),
           "muted");
}

void AgentDialog::report(const QString& text, const char* role) {
    setRole(verdict_, role);
    verdict_->setText(text);
    fitHeight(*this);
}

std::expected<fleet::AgentAccess, QString> AgentDialog::typedAccess() const {
    const QString address = url_->text().trimmed();
    const QString prefix =
        fleet::isSource(address) ? QString{} : addressPrefixes.at(static_cast<std::size_t>(kind_->currentIndex()));
    const bool namesTrust = !(caFile_->text() + fingerprint_->text()).trimmed().isEmpty();
    const bool needsScheme =
        namesTrust && !address.contains("://") && prefix != fleet::fileSourcePrefix && !fleet::isSource(address);
    const auto url = fleet::normaliseUrl(prefix + (needsScheme ? "https://" : "") + address);
    if (!url) {
        return std::unexpected{url.error()};
    }
    fleet::AgentAccess access = book_->accessTo(*url);
    access.token = token_->text().trimmed().toUtf8();
    fleet::Passage& passage = access.passage;
    const QString caFile = caFile_->text().trimmed();
    passage.caFile = caFile.isEmpty() ? "" : QFileInfo{caFile}.absoluteFilePath();
    passage.allowClearText = clearText_->isChecked();
    passage.fingerprints.clear();
    for (const QString& typed : fingerprint_->text().trimmed().split(',', Qt::SkipEmptyParts)) {
        const auto digest = fleet::parseFingerprint(typed);
        if (!digest || !caFile.isEmpty()) {
            return std::unexpected{digest ? tr("give a CA file or a fingerprint, not both") : digest.error()};
        }
        passage.fingerprints << *digest;
    }
    return access;
}

void AgentDialog::test(bool thenAdd) {
    reset();
    const auto typed = typedAccess();
    if (!typed) {
        report(tr("Cannot connect: %1.").arg(typed.error()), "bad");
        return;
    }
    const fleet::AgentAccess& access = *typed;
    report(tr("Connecting…"), "muted");
    book_->test(access, step_.get(), [this, access, thenAdd](const std::expected<Status, std::string>& status) {
        if (!status) {
            offerTrust(qt(status.error()));
        } else if (thenAdd) {
            storeToken(access);
        } else {
            report(tr("Connected to %1, instance %2. Token “%3” can %4.")
                       .arg(qt(status->agent.service), qt(status->agent.instance), qt(status->tokenName),
                            status->role == Role::Operator ? tr("make changes") : tr("only view")),
                   "good");
        }
    });
}

void AgentDialog::storeToken(const fleet::AgentAccess& access) {
    report(tr("Connected. Storing the token in the keychain…"), "muted");
    fleet::keychain::write(book_->keychainKey(access.url), access.token, step_.get(),
                           [this, access](const std::expected<QByteArray, QString>& stored) {
                               if (stored) {
                                   add(access);
                                   return;
                               }
                               forMemoryOnly_ = access;
                               add_->setText(tr("Keep in memory"));
                               report(
                                   tr("Connected, but %1. The token can be kept in memory until the console is closed.")
                                       .arg(stored.error()),
                                   "warning");
                           });
}

void AgentDialog::add(const fleet::AgentAccess& access) {
    book_->add(access, step_.get(), [this](const QString& problem) {
        if (problem.isEmpty()) {
            accept();
        } else {
            report(tr("It is being watched, but will not be remembered: %1.").arg(problem), "warning");
        }
    });
}

}  // namespace switchyard::ui
