#include "ui/theme/format.h"

#include <switchyard/fleet/analysis/explain.h>

#include <QObject>
#include <QRegularExpression>

#include <cmath>

namespace switchyard::ui {

QString formatInstances(int count) {
    return count == 1 ? QObject::tr("1 instance") : QObject::tr("%1 instances").arg(count);
}

QString formatSpan(std::int64_t seconds) {
    if (seconds < 120) {
        return QObject::tr("%1 s").arg(seconds);
    }
    const bool inMinutes = seconds < 7200 && seconds != 3600;
    const double count = std::round(static_cast<double>(seconds) / (inMinutes ? 6 : 360)) / 10;
    return (inMinutes ? QObject::tr("%1 min") : QObject::tr("%1 h")).arg(count);
}

QString captionOf(fleet::Condition condition) { return qt(fleet::wordFor(condition)); }

QString describeAlarms(const fleet::AgentView& agent) {
    QStringList messages;
    for (const Alarm& alarm : agent.alarms) {
        messages << qt(alarm.message);
    }
    return messages.join("; ");
}

QString describeState(const fleet::AgentView& agent) {
    switch (agent.health) {
    case fleet::Health::Live:
        return agent.alarms.empty() ? QObject::tr("Live") : QObject::tr("Live, but %1").arg(describeAlarms(agent));
    case fleet::Health::Connecting:
        return agent.problem.empty() ? QObject::tr("connecting…") : qt(agent.problem);
    case fleet::Health::Failing:
        return QObject::tr("%1; no data for %2").arg(qt(agent.problem), qt(fleet::roughly(agent.failingFor)));
    default:
        return qt(agent.problem);
    }
}

QString shortened(const QString& name, int longest) {
    return name.size() <= longest ? name : name.left(longest / 2) + "…" + name.right((longest - 1) / 2);
}

QString breakable(QString text) {
    static const QRegularExpression tooLong{R"([^\s/-]{33})"};
    static const QRegularExpression joints{R"(([._:]|[^\s._:/-]{24})(?=\S{6}))"};
    // Qt breaks at slashes and hyphens by itself. Other text stays as it is, since it may be copied.
    return text.contains(tooLong) ? text.replace(joints, "\\1\u200b") : text;
}

QString literalTooltip(const QString& text) {
    return "<p style='white-space: pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

}  // namespace switchyard::ui
