#pragma once

#include <fmt/format.h>
#include <QCoreApplication>

#include <string>

namespace switchyard::fleet {

/// The sentences of the operator's side, in the language that the application has installed. Thread-safe.
struct Words {
    /// `fmt::format` on the translation of a literal, which lupdate collects.
    template <class... Values>
    [[nodiscard]] static std::string say(fmt::format_string<Values...> pattern, Values&&... values) {
        const fmt::string_view source = pattern;
        return fmt::format(fmt::runtime(tr(source.data()).toStdString()), std::forward<Values>(values)...);
    }

    Q_DECLARE_TR_FUNCTIONS(Words)
};

}  // namespace switchyard::fleet
