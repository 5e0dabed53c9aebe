#pragma once

#include <switchyard/fleet/environments/agent_book.h>

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;

namespace switchyard::ui {

/// Adds an agent or a source of agents, or gives a known one a new token. It is added only after a test has passed.
class AgentDialog : public QDialog {
    Q_OBJECT

public:
    /// Deletes itself when closed.
    AgentDialog(fleet::AgentBook& book, const QString& url, QWidget* parent);

private:
    [[nodiscard]] std::expected<fleet::AgentAccess, QString> typedAccess() const;
    void test(bool thenAdd);
    void storeToken(const fleet::AgentAccess& access);
    void add(const fleet::AgentAccess& access);
    void report(const QString& text, const char* role);
    void offerTrust(const QString& problem);
    void reset();
    void chooseKind();

    fleet::AgentBook* book_;
    QComboBox* kind_;
    QLineEdit* url_;
    QLineEdit* token_;
    QLineEdit* caFile_;
    QLineEdit* fingerprint_;
    QCheckBox* clearText_;
    QLabel* verdict_;
    QPushButton* trust_;
    QPushButton* test_;
    QPushButton* add_;
    /// The context of the step under way. Editing a field replaces it, which drops that step's answer.
    std::unique_ptr<QObject> step_;
    /// Tested, but the keychain did not take its token.
    std::optional<fleet::AgentAccess> forMemoryOnly_;
    /// The fingerprint of a certificate that was refused.
    QString offered_;
};

}  // namespace switchyard::ui
