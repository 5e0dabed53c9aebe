#pragma once

#include <QCoreApplication>

#include <format>
#include <string>

namespace switchyard::fleet {

/// The sentences of the operator's side, in the language that the application has installed. Thread-safe.
struct Words {
    /// `std::format` on the translation of a literal, which lupdate collects.
    template <class... Values>
    [[nodiscard]] static std::string say(std::format_string<Values...> pattern, Values&&... values) {
        return std::vformat(tr(std::string{pattern.get()}.c_str()).toStdString(), std::make_format_args(values...));
    }

    Q_DECLARE_TR_FUNCTIONS(Words)
};

}  // namespace switchyard::fleet
