#include "support/members.h"

#include <format>
#include <numeric>
#include <random>

namespace switchyard::test {
namespace {

/// Five instances under one limit, with calls that arrive at random and are split 80/5/5/5/5.
class UnevenLoad {
public:
    static constexpr int slotsASecond = 10;

    UnevenLoad(const Redis& redis, std::int64_t limit, double timesTheLimit)
        : limit_{limit}, fleet_{redis.config(), 0} {
        for (int index = 0; index < 5; ++index) {
            guards_.push_back(fleet_
                                  .add([&](SampleService& shop) {
                                      shop.config.policies.resources["api"].limit = {.rate = {limit},
                                                                                     .scope = LimitScope::Fleet};
                                  })
                                  .service->guard("api"));
        }
        start_ = std::chrono::steady_clock::now();
        thread_ = std::jthread{[this, rate = static_cast<double>(limit) * timesTheLimit](const std::stop_token& stop) {
            offer(rate, stop);
        }};
    }

    void waitUntil(Duration sinceStart) const { std::this_thread::sleep_until(start_ + sinceStart); }
    SampleService& instance(std::size_t index) { return fleet_[index]; }
    void stop() { thread_ = {}; }

    /// These are for after `stop`. In percent of the limit, for each span of that many seconds.
    [[nodiscard]] std::vector<double> admitted(int seconds, int lastSecond) const {
        std::vector<double> shares;
        for (int first = 0; first <= (lastSecond - seconds) * slotsASecond; ++first) {
            const auto counts = std::span{admitted_}.subspan(static_cast<std::size_t>(first),
                                                             static_cast<std::size_t>(seconds) * slotsASecond);
            shares.push_back(100.0 * std::accumulate(counts.begin(), counts.end(), 0) /
                             static_cast<double>(limit_ * seconds));
        }
        return shares;
    }
    [[nodiscard]] double passedOn(std::size_t instance) const { return passed_.at(instance) / offered_.at(instance); }

private:
    void offer(double rate, const std::stop_token& stop) {
        std::mt19937 engine{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the runs must repeat
        std::exponential_distribution gap{rate};
        std::discrete_distribution<std::size_t> split{80, 5, 5, 5, 5};
        for (std::chrono::duration<double> due{}; !stop.stop_requested(); due += gap(engine) * 1s) {
            waitUntil(std::chrono::duration_cast<Duration>(due));
            const std::size_t instance = split(engine);
            ++offered_.at(instance);
            if (guards_[instance].tryEnter()) {
                ++passed_.at(instance);
                ++admitted_.at(
                    static_cast<std::size_t>((std::chrono::steady_clock::now() - start_) * slotsASecond / 1s));
            }
        }
    }

    std::int64_t limit_;
    Members fleet_;
    std::vector<Guard> guards_;
    TimePoint start_;
    std::vector<int> admitted_ = std::vector<int>(6000);
    std::array<double, 5> offered_{};
    std::array<double, 5> passed_{};
    std::jthread thread_;
};

void expectBetween(const char* what, const std::vector<double>& shares, double lowest, double highest) {
    const auto [least, most] = std::ranges::minmax(shares);
    const std::string text = std::format("{}: from {:.1f}% to {:.1f}% of the limit", what, least, most);
    qInfo("%s", text.c_str());
    QVERIFY2(least >= lowest && most <= highest, text.c_str());
}

}  // namespace

class FleetLimitTest : public QObject {
    Q_OBJECT

private slots:
    // Side by side, each with a Redis of its own, since each takes half a minute.
    void fiveUnevenInstancesAdmitTheLimitWhateverBecomesOfRedis() {
        const Redis steady;
        const Redis forSmall;
        const Redis forLight;
        const Redis forMixed;
        Redis killed;
        const Redis frozen;
        UnevenLoad onSteady{steady, 1000, 3};
        UnevenLoad small{forSmall, 20, 3};
        UnevenLoad light{forLight, 1000, 0.7};
        UnevenLoad mixed{forMixed, 1000, 0.7};
        QCOMPARE(mixed.instance(4).set("policy/api", R"("policy": {"limit": {"rate": "10/s"}})"), 200);
        UnevenLoad onKilled{killed, 1000, 3};
        UnevenLoad onFrozen{frozen, 1000, 3};
        for (const auto& [down, up] : {std::pair{5s, 12s}, {18s, 18s}, {21s, 23s}}) {
            onKilled.waitUntil(down);
            killed.kill();
            frozen.freeze(true);
            onKilled.waitUntil(up);
            killed.start();
            frozen.freeze(false);
        }
        onFrozen.waitUntil(30s);
        for (UnevenLoad* load : {&onSteady, &small, &light, &mixed, &onKilled, &onFrozen}) {
            load->stop();
        }
        expectBetween("over 30 s", onSteady.admitted(30, 30), 95, 102);
        expectBetween("over 30 s at 20/s", small.admitted(30, 30), 95, 102);
        expectBetween("in 5 s, with Redis killed", onKilled.admitted(5, 30), 75, 110);
        expectBetween("in 5 s, with Redis frozen", onFrozen.admitted(5, 30), 75, 110);
        QVERIFY2(mixed.passedOn(0) > 0.98 && mixed.passedOn(4) < 0.35,
                 "a lower rate on one instance holds there, and only there");
        for (std::size_t instance = 0; instance < 5; ++instance) {
            qInfo("instance %zu passed %.3f at 300%%, %.3f at 70%%", instance, onSteady.passedOn(instance),
                  light.passedOn(instance));
            QVERIFY(onSteady.passedOn(instance) > 0.25 && onSteady.passedOn(instance) < 0.45);
            QVERIFY(light.passedOn(instance) > 0.98);
        }
    }
};

const bool fleetLimitAdded = addSuite<FleetLimitTest>();

}  // namespace switchyard::test

#include "fleet_limit_test.moc"
