#pragma once

#include <switchyard/fleet/environments/agent_book.h>

#include <QDialog>

namespace switchyard::ui {

/// Makes an environment and goes to it, or sets the colour and the read-only switch of the present one.
class EnvironmentDialog : public QDialog {
    Q_OBJECT

public:
    enum class Use : std::uint8_t { Create, Edit };

    /// Deletes itself when closed.
    EnvironmentDialog(fleet::AgentBook& book, Use use, QWidget* parent);
};

}  // namespace switchyard::ui
