#pragma once

#include <switchyard/fleet/snapshot.h>

#include <QRectF>

#include <cmath>

namespace switchyard::ui {

/// A stretch of time laid across a box.
struct TimeAxis {
    fleet::Stretch stretch;
    QRectF box;

    [[nodiscard]] double xOf(std::int64_t second) const {
        const double share = static_cast<double>(second - stretch.first) /
                             static_cast<double>(std::max<std::int64_t>(stretch.length(), 1));
        return box.left() + (box.width() * std::clamp(share, 0.0, 1.0));
    }
    [[nodiscard]] std::int64_t secondAt(double x) const {
        const double seconds = (x - box.left()) / box.width() * static_cast<double>(stretch.length());
        return stretch.first + std::clamp<std::int64_t>(std::llround(std::floor(seconds)), 0,
                                                        std::max<std::int64_t>(stretch.length() - 1, 0));
    }
    [[nodiscard]] QRectF boxOf(fleet::Stretch part) const {
        return {QPointF{xOf(part.first), box.top()}, QPointF{xOf(part.end), box.bottom()}};
    }
};

}  // namespace switchyard::ui
