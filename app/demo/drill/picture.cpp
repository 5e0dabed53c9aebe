#include "picture.h"

#include "score.h"

#include <cmath>

namespace switchyard::drill {
namespace {

constexpr std::chrono::milliseconds barSpan{250};
constexpr double chartWidth = 410;

struct Series {
    const char* name;
    const char* colour;
};
constexpr std::array answerSeries{Series{"whole", "#2a9d6f"}, Series{"degraded", "#f0b429"},
                                  Series{"refused, failed or over 1 s", "#d1453b"}};
constexpr std::array loadSeries{Series{"", "#4a6fa5"}};

/// For each bar, a rate for each series.
using Bars = std::vector<std::vector<double>>;

Bars barsOf(const Drill& drill, const std::function<std::vector<double>(Span)>& rates) {
    Bars bars;
    for (Duration from{}; from < drill.length; from += barSpan) {
        bars.push_back(rates({from, from + barSpan}));
    }
    return bars;
}

Bars answersIn(const Drill& drill, const Run& run) {
    return barsOf(drill, [&](Span span) {
        const Score score{run, span};
        const auto rate = [span](std::int64_t count) { return static_cast<double>(count) / span.seconds(); };
        return std::vector{rate(score.whole), rate(score.degraded), rate(score.sent - score.useful())};
    });
}

Bars loadIn(const Drill& drill, const Run& run) {
    return barsOf(drill, [&](Span span) { return std::vector{loadOn(run, drill.watched, span)}; });
}

double scaleFor(const std::array<Bars, 2>& both) {
    double highest = 1;
    for (const std::vector<double>& bar : both | std::views::join) {
        highest = std::max(highest, std::ranges::fold_left(bar, 0.0, std::plus{}));
    }
    const double step = highest > 200 ? 100 : 20;
    return std::ceil(highest / step) * step;
}

std::string textAt(double x, double y, std::string_view text, std::string_view style = {}) {
    return std::format("<text x='{:.0f}' y='{:.0f}' {}>{}</text>\n", x, y, style, text);
}

struct Chart {
    double left;
    double bottom;
    double height;
    double scale;

    [[nodiscard]] std::string draw(const Drill& drill, const Bars& bars, std::span<const Series> series) const {
        const auto xOf = [&](Duration at) {
            return left + (chartWidth * (at / std::chrono::duration<double>{drill.length}));
        };
        const Span trouble = drill.measured();
        std::string svg =
            std::format("<rect x='{:.1f}' y='{}' width='{:.1f}' height='{}' fill='#eceff3'/>\n", xOf(trouble.from),
                        bottom - height, xOf(trouble.until) - xOf(trouble.from), height);
        for (const double level : {0.0, 0.5, 1.0}) {
            svg += std::format("<path d='M{} {}h{}' stroke='#c9ced6'/>\n", left, bottom - (level * height), chartWidth);
            svg += textAt(left - 6, bottom - (level * height) + 4, std::format("{:.0f}", level * scale),
                          "text-anchor='end'");
        }
        std::vector<double> tops(bars.size(), bottom);
        for (std::size_t layer = 0; layer < series.size(); ++layer) {
            svg += std::format("<path fill='{}' d='", series[layer].colour);
            for (std::size_t bar = 0; bar < bars.size(); ++bar) {
                if (const double tall = height * bars[bar][layer] / scale; tall > 0) {
                    const double width = xOf(barSpan) - left - 0.5;
                    svg += std::format("M{:.1f} {:.1f}h{:.1f}v{:.1f}h{:.1f}z", xOf(bar * barSpan), tops[bar] -= tall,
                                       width, tall, -width);
                }
            }
            svg += "'/>\n";
        }
        for (std::chrono::seconds at{}; at <= drill.length;
             at += std::chrono::seconds{drill.length > std::chrono::seconds{12} ? 5 : 2}) {
            svg += textAt(xOf(at), bottom + 16, std::format("{} s", at.count()), "text-anchor='middle'");
        }
        return svg;
    }
};

}  // namespace

std::string pictureOf(const Drill& drill, const Run& careful, const Run& guarded) {
    const std::array answers{answersIn(drill, careful), answersIn(drill, guarded)};
    const std::array loads{loadIn(drill, careful), loadIn(drill, guarded)};
    std::string svg =
        "<svg xmlns='http://www.w3.org/2000/svg' width='980' height='480' viewBox='0 0 980 480' "
        "font-family='sans-serif' font-size='12' fill='#3b4252'>\n<rect width='980' height='480' fill='#fff'/>\n";
    svg += textAt(20, 30, drill.story, "font-size='17' font-weight='bold'");
    for (std::size_t side = 0; side < 2; ++side) {
        const double left = side == 0 ? 60 : 545;
        const Score score{side == 0 ? careful : guarded, drill.measured()};
        svg += textAt(left, 64, side == 0 ? "With timeouts and retries" : "With Switchyard",
                      "font-size='15' font-weight='bold'");
        svg += textAt(
            left, 83,
            std::format("In the shaded time: {} useful answers, p99 {}", percentText(score.share(score.useful())),
                        score.p99.transform(timeText).value_or("none")),
            "font-size='13'");
        svg += textAt(left, 108, "Requests a second, by when they were sent");
        svg += Chart{left, 296, 180, scaleFor(answers)}.draw(drill, answers.at(side), answerSeries);
        svg += textAt(left, 340, "Requests a second that reach " + drill.watched);
        svg += Chart{left, 424, 76, scaleFor(loads)}.draw(drill, loads.at(side), loadSeries);
    }
    for (double x = 60; const Series& series : answerSeries) {
        svg += std::format("<rect x='{}' y='455' width='12' height='12' fill='{}'/>\n", x, series.colour) +
               textAt(x + 17, 465, series.name);
        x += 100;
    }
    return svg + "</svg>\n";
}

}  // namespace switchyard::drill
