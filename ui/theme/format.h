#pragma once

#include <switchyard/fleet/analysis/figures.h>
#include <switchyard/fleet/snapshot.h>

#include <QString>

namespace switchyard::ui {

[[nodiscard]] inline QString qt(std::string_view text) { return QString::fromUtf8(QByteArrayView{text}); }

using fleet::formatClock;
using fleet::formatCount;
using fleet::formatLatency;
using fleet::formatRate;
using fleet::formatShare;
using fleet::noFigure;

/// `1 instance`, `4 instances`
[[nodiscard]] QString formatInstances(int count);

/// `60 s`, `15 min`, `1 h`
[[nodiscard]] QString formatSpan(std::int64_t seconds);
[[nodiscard]] QString captionOf(fleet::Condition condition);
/// `Live`, or what is wrong and for how long.
[[nodiscard]] QString describeState(const fleet::AgentView& agent);
[[nodiscard]] QString describeAlarms(const fleet::AgentView& agent);
/// Cuts the middle, since long names tend to differ at their ends.
[[nodiscard]] QString shortened(const QString& name, int longest);
/// Lets a long name wrap at its punctuation.
[[nodiscard]] QString breakable(QString text);

/// Tooltips guess whether their text is HTML. This is shown as it is written.
[[nodiscard]] QString literalTooltip(const QString& text);

}  // namespace switchyard::ui
