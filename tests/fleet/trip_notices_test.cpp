#include <switchyard/fleet/analysis/trip_notices.h>

#include "support/suite.h"

namespace switchyard::test {

class TripNoticesTest : public QObject {
    Q_OBJECT

private slots:
    void aStormIsFoldedAndABreakerThatFlapsIsToldOnce() {
        fleet::TripNotices notices;
        const auto titleAt = [&notices](std::int64_t second, int open) {
            fleet::Snapshot snapshot{.second = 1'800'000'000 + second, .services = {{"shop", 1, 1}}};
            for (int index = 0; index < 50; ++index) {
                snapshot.services[0].resources.push_back(
                    {.key = {"shop", std::to_string(100 + index)},
                     .condition = index < open ? fleet::Condition::Open : fleet::Condition::Closed,
                     .troubledSince = index < open ? std::optional{snapshot.second} : std::nullopt});
            }
            const std::optional<fleet::Notice> notice = notices.follow(snapshot);
            return notice ? notice->title : "";
        };
        QCOMPARE(titleAt(0, 1), "");
        QCOMPARE(titleAt(1, 2), "Breaker opened: shop › 101");
        QCOMPARE(titleAt(2, 20), "");
        QCOMPARE(titleAt(30, 50), "");
        QCOMPARE(titleAt(31, 0), "48 breakers opened");
        QCOMPARE(titleAt(100, 50), "");
        QCOMPARE(titleAt(101, 0), "");
        QCOMPARE(titleAt(401, 1), "Breaker opened: shop › 100");
    }
};

const bool tripNoticesAdded = addSuite<TripNoticesTest>();

}  // namespace switchyard::test

#include "trip_notices_test.moc"
