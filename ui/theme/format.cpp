#include "ui/theme/format.h"

#include <QObject>
#include <QRegularExpression>

namespace switchyard::ui {

QString formatInstances(int count) {
    return count == 1 ? QObject::tr("1 instance") : QObject::tr("%1 instances").arg(count);
}

QString shortened(const QString& name, int longest) {
    return name.size() <= longest ? name : name.left(longest / 2) + "…" + name.right((longest - 1) / 2);
}

QString breakable(QString text) {
    static const QRegularExpression joints{R"(([._:/-]|[^\s._:/-]{24})(?=\S{6}))"};
    constexpr int fitsOnALine = 32;
    return text.size() <= fitsOnALine ? text : text.replace(joints, "\\1\u200b");
}

QString literalTooltip(const QString& text) {
    return "<p style='white-space: pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

}  // namespace switchyard::ui
