#pragma once

#include <QFrame>

class QLabel;

namespace switchyard::ui {

/// A coloured strip of plain text, with buttons at its end.
class Banner : public QFrame {
public:
    enum class Mood : std::uint8_t { Calm, Wary, Alarm, Neutral };

    /// Its label has the name.
    explicit Banner(const char* objectName, std::initializer_list<QWidget*> buttons = {});

    /// Empty text hides it.
    void announce(const QString& text, Mood mood);

private:
    QLabel* label_;
};

}  // namespace switchyard::ui
