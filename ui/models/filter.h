#pragma once

#include "ui/theme/format.h"

#include <QList>

namespace switchyard::ui {

/// What the operator has asked a page to leave out.
struct Filter {
    QString text{};
    bool problemsOnly = false;

    /// Each word of the text must be in it, ignoring case.
    [[nodiscard]] bool matches(const QString& candidate) const {
        return std::ranges::all_of(QStringView{text}.split(' ', Qt::SkipEmptyParts),
                                   [&](QStringView word) { return candidate.contains(word, Qt::CaseInsensitive); });
    }
    [[nodiscard]] bool matches(const std::string& candidate) const { return text.isEmpty() || matches(qt(candidate)); }
    bool operator==(const Filter&) const = default;
};

}  // namespace switchyard::ui
