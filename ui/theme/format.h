#pragma once

#include <switchyard/fleet/analysis/figures.h>

#include <QString>

namespace switchyard::ui {

[[nodiscard]] inline QString qt(std::string_view text) { return QString::fromUtf8(QByteArrayView{text}); }

using fleet::formatCount;
using fleet::formatLatency;
using fleet::formatRate;
using fleet::formatShare;
using fleet::noFigure;

/// `1 instance`, `4 instances`
[[nodiscard]] QString formatInstances(int count);

/// Cuts the middle, since long names tend to differ at their ends.
[[nodiscard]] QString shortened(const QString& name, int longest);
/// Lets a long name wrap at its punctuation.
[[nodiscard]] QString breakable(QString text);

/// Tooltips guess whether their text is HTML. This is shown as it is written.
[[nodiscard]] QString literalTooltip(const QString& text);

}  // namespace switchyard::ui
