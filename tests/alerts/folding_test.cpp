#include <switchyard/alerts/alert_book.h>
#include <switchyard/alerts/event_feed.h>

#include "support/suite.h"

namespace switchyard::test {
namespace {

Event transition(const char* state, const char* pool = "") {
    return {.kind = EventKind::Breaker, .subject = "a", .pool = pool, .state = state};
}

/// `F` for each that fires and `R` for each that is resolved.
std::string statesSince(const AlertBook& book, std::uint64_t version, bool allFiring = false) {
    std::string states;
    for (const Alert& alert : book.since(version, allFiring)) {
        states += alert.endsAt ? 'R' : 'F';
    }
    return states;
}

}  // namespace

class FoldingTest : public QObject {
    Q_OBJECT

private slots:
    void aBreakerIsOneAlertFromItsTripUntilItCloses() {
        AlertBook book;
        for (const char* state : {"open", "half_open", "open", "half_open"}) {
            book.take(transition(state), {});
        }
        QCOMPARE(book.version(), 1U);
        QCOMPARE(statesSince(book, 1) + "|" + statesSince(book, 1, true), "|F");
        book.take(transition("closed", "production"), {});
        QCOMPARE(statesSince(book, 1), "R");
        book.advance(TimePoint{AlertBook::memory}, {});
        QCOMPARE(statesSince(book, 0, true), "");
    }

    void aFlappingAlertStaysFiringUntilItIsCalm() {
        AlertBook book;
        TimePoint now;
        for (int flap = 0; flap < 100; ++flap) {
            for (const char* state : {"open", "closed"}) {
                book.advance(now += 10s, {});
                book.take(transition(state), now);
            }
        }
        QCOMPARE(book.version(), 3U);
        book.advance(now + AlertBook::calm - 1s, {});
        QCOMPARE(statesSince(book, 0), "F");
        book.advance(now + AlertBook::calm, {});
        QCOMPARE(statesSince(book, 0), "R");
    }

    void observingRaisesNothingAndAOneOffEndsByItself() {
        AlertBook book;
        Event observed = transition("open");
        observed.observeOnly = true;
        book.take(observed, {});
        QCOMPARE(book.version(), 0U);
        book.take({.kind = EventKind::Outbox, .subject = "a", .state = "dead_letter"}, {});
        QCOMPARE(statesSince(book, 0), "F");
        book.advance(TimePoint{AlertBook::oneOff}, {});
        QCOMPARE(statesSince(book, 0), "R");
    }

    void aWebhookHearsOfFlappingOnceAWindowAndAlwaysOfTheLastState() {
        EventFeed feed;
        TimePoint now;
        for (int second = 0; second < 300; ++second) {
            feed.advance(now += 1s);
            feed.take(transition(second % 2 == 0 ? "open" : "closed"), now);
        }
        feed.advance(now += EventFeed::window);
        const std::vector<EventFeed::Item> items = feed.from(0, 1000).items;
        QCOMPARE(items.size(), EventFeed::allowance + 10U);
        QCOMPARE(items.back().event.state, "closed");
        std::uint64_t told = 0;
        for (const EventFeed::Item& item : items) {
            told += 1 + item.folded;
        }
        QCOMPARE(told, 300U);
        feed.advance(now += EventFeed::window);
        feed.take(transition("open"), now);
        QCOMPARE(feed.end(), items.size() + 1);
    }

    void theQueueIsBoundedAndSaysWhatItDropped() {
        EventFeed feed;
        for (std::uint64_t seq = 1; seq <= EventFeed::capacity + 7; ++seq) {
            feed.take({.seq = seq, .kind = EventKind::Override}, {});
        }
        const EventFeed::Batch batch = feed.from(0, 2);
        QCOMPARE(batch.dropped, 7U);
        QCOMPARE(batch.items.at(0).event.seq, 8U);
        QCOMPARE(feed.from(batch.next, 1).items.at(0).event.seq, 10U);
    }
};

const bool foldingAdded = addSuite<FoldingTest>();

}  // namespace switchyard::test

#include "folding_test.moc"
