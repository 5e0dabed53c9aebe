#pragma once

#include <switchyard/fleet/snapshot.h>

#include <QPainter>

// Calls as stacked bars. They are painted here, since Qt Charts lays out an item for each part of each bar.
namespace switchyard::ui {

/// One of the four parts of a bar.
struct Band {
    const char* source = "";
    const QColor* colour = nullptr;
    std::uint64_t (*count)(const Counts&) = nullptr;

    [[nodiscard]] QString name() const;
};

/// From the bottom up.
[[nodiscard]] const std::array<Band, 4>& bands();
/// In attempts a second.
[[nodiscard]] double peakRate(const fleet::Activity& activity);
/// `top` is the rate that fills the box.
void paintBars(QPainter& painter, const QRectF& box, const fleet::Activity& activity, double top);
void paintSparkline(QPainter& painter, const QRectF& box, const fleet::Activity& activity);

}  // namespace switchyard::ui
