#include "score.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace switchyard::drill {

Score::Score(const Run& run, Span span, const Filter& filter) {
    std::vector<Duration> times;
    for (const Shot& shot : run.shots) {
        if (!span.contains(shot.at) || (filter && !filter(shot))) {
            continue;
        }
        ++sent;
        whole += shot.answer == Answer::Whole ? 1 : 0;
        degraded += shot.answer == Answer::Degraded ? 1 : 0;
        times.append_range(shot.took ? std::span{&*shot.took, 1} : std::span<const Duration>{});
    }
    if (!times.empty()) {
        const auto place = times.begin() + ((std::ssize(times) * 99 + 99) / 100) - 1;
        std::ranges::nth_element(times, place);
        p99 = *place;
    }
}

std::vector<Shot> schedule(const Drill& drill, std::uint64_t seed, double capacity) {
    std::mt19937_64 engine{seed};
    std::vector<Shot> shots;
    for (const Stream& stream : drill.streams) {
        std::exponential_distribution seconds{stream.rate * (drill.scalesToCapacity ? capacity : 1)};
        const auto gap = [&] { return std::chrono::round<Duration>(std::chrono::duration<double>{seconds(engine)}); };
        for (Duration at = stream.span.from + gap(); at < std::min(stream.span.until, drill.length); at += gap()) {
            const std::string client =
                stream.client.empty() ? std::format("customer{}", engine() % 100) : stream.client;
            shots.emplace_back(
                at, &stream,
                stream.keys == 0 ? std::format("{}-{}", client, shots.size()) : std::to_string(engine() % stream.keys),
                client);
        }
    }
    std::ranges::stable_sort(shots, {}, &Shot::at);
    return shots;
}

double loadOn(const Run& run, const std::string& name, Span span) {
    return static_cast<double>(std::ranges::count_if(run.journals.at(name), std::bind_front(&Span::contains, span),
                                                     &Journal::Entry::at)) /
           span.seconds();
}

std::optional<Duration> timeToRecover(const Drill& drill, const Run& run) {
    constexpr std::chrono::seconds window{1};
    const Duration start = drill.trouble.until < drill.length ? drill.trouble.until : drill.trouble.from;
    std::optional<Duration> recovered;
    for (Duration from = drill.length - window; from >= start; from -= std::chrono::milliseconds{100}) {
        if (const Score score{run, {from, from + window}}; score.whole * 100 < score.sent * 99) {
            break;
        }
        recovered = from - start;
    }
    return recovered;
}

std::string percentText(double share) { return std::format("{:g}%", std::floor(share * 1000) / 10); }

std::string timeText(Duration time) {
    const double seconds = std::chrono::duration<double>{time}.count();
    return seconds < 1 ? std::format("{:.0f} ms", seconds * 1000) : std::format("{:.1f} s", seconds);
}

std::vector<Finding> findingsOf(const Drill& drill, const Run& run) {
    const Score score{run, drill.measured()};
    std::vector<Finding> findings{
        {"Useful answers, whole", percentText(score.share(score.whole))},
        {"Useful answers, degraded", percentText(score.share(score.degraded))},
        {"p99 of answers", score.p99.transform(timeText).value_or("none")},
        {"Load on " + drill.watched, std::format("{:.0f}/s", loadOn(run, drill.watched, drill.measured()))},
        {"Time to recover", timeToRecover(drill, run).transform(timeText).value_or("not by the end")}};
    findings.append_range(drill.judge(drill, run));
    return findings;
}

}  // namespace switchyard::drill
