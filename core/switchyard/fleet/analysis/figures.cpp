#include <switchyard/fleet/analysis/figures.h>

#include <QDateTime>
#include <QLocale>

#include <cmath>

namespace switchyard::fleet {

QString formatCount(std::uint64_t count) { return QLocale{QLocale::English}.toString(static_cast<qulonglong>(count)); }

QString formatRate(double perSecond) {
    if (perSecond >= 1e6) {
        return QString::number(perSecond / 1e6, 'f', 1) + " M";
    }
    if (perSecond >= 1e4) {
        return QString::number(perSecond / 1e3, 'f', 1) + " k";
    }
    return perSecond > 0 && perSecond < 9.95 ? QString::number(perSecond, 'f', 1)
                                             : formatCount(static_cast<std::uint64_t>(std::llround(perSecond)));
}

QString formatShare(std::optional<double> fraction) {
    if (!fraction) {
        return noFigure();
    }
    return *fraction > 0 && *fraction < 0.0005 ? "<0.1 %"
                                               : QString::number(*fraction * 100, 'f', *fraction < 1 ? 1 : 0) + " %";
}

QString formatClock(std::int64_t unixSecond) {
    const QDateTime time = QDateTime::fromSecsSinceEpoch(unixSecond);
    return time.toString(time.date() == QDate::currentDate() ? "HH:mm:ss" : "yyyy-MM-dd HH:mm:ss");
}

QString formatLatency(std::optional<Duration> latency) {
    if (!latency) {
        return noFigure();
    }
    const double millis = std::chrono::duration<double, std::milli>{*latency}.count();
    if (millis < 1) {
        return QString::number(std::ceil(millis * 1000)) + " µs";
    }
    return millis < 999.5 ? QString::number(millis, 'f', millis < 9.95 ? 1 : 0) + " ms"
                          : QString::number(millis / 1000, 'f', 1) + " s";
}

}  // namespace switchyard::fleet
