#pragma once

#include <switchyard/base/time.h>

#include <QString>

#include <optional>

namespace switchyard::ui {

[[nodiscard]] inline QString qt(std::string_view text) { return QString::fromUtf8(QByteArrayView{text}); }

/// For a figure that does not exist, which is not the same as zero.
[[nodiscard]] inline QString noFigure() { return "–"; }

/// `12,345`
[[nodiscard]] QString formatCount(std::uint64_t count);
/// `0.4`, `1,204`, `18.4 k`
[[nodiscard]] QString formatRate(double perSecond);
/// `4.2 %`. Never rounds something down to nothing.
[[nodiscard]] QString formatShare(std::optional<double> fraction);
/// `40 µs`, `61 ms`, `1.2 s`
[[nodiscard]] QString formatLatency(std::optional<Duration> latency);
/// `1 instance`, `4 instances`
[[nodiscard]] QString formatInstances(int count);

/// Cuts the middle, since long names tend to differ at their ends.
[[nodiscard]] QString shortened(const QString& name, int longest);
/// Lets a long name wrap at its punctuation.
[[nodiscard]] QString breakable(QString text);

/// Tooltips guess whether their text is HTML. This is shown as it is written.
[[nodiscard]] QString literalTooltip(const QString& text);

}  // namespace switchyard::ui
