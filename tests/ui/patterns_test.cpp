#include "support/console/console.h"
#include "support/sample_service.h"

namespace switchyard::test {

class PatternsTest : public QObject {
    Q_OBJECT

private slots:
    void init() {
        console_ = std::make_unique<Console>();
        for (const char* name : {"one", "two"}) {
            SampleService& shop = *shops_.emplace_back(std::make_unique<SampleService>(name));
            shop.config.policies = parseConfig(R"(
service: checkout
resources:
  login: {limit: {rate: 2/min, per: user, block_for: 1m}, bulkhead: {threads: 4, queue: 8}}
  ledger: {breaker: {recover: manual}}
  ads: {step_aside: {for: ledger}}
  trial: {observe_only: true, breaker: {}}
  warehouse: {outbox: {attempts: 1}}
)")
                                       .policies;
            shop.restart();
            console_->watch(shop.url, shop.token);
        }
        EVENTUALLY_COMPARE(console_->cell("checkout/login", Console::Column::Instances), "2 of 2");
    }

    void cleanup() {
        console_.reset();
        shops_.clear();
    }

    void theHeaviestClientsAndThePoolAreShownAcrossInstances() {
        std::vector<Permit> inside;
        for (const auto& shop : shops_) {
            for (const char* user : {"<b>x</b>", "<b>x</b>", "<b>x</b>", "ann"}) {
                inside.push_back(shop->service->guard("login").tryEnter({.key = user}));
            }
        }
        EVENTUALLY_CONTAINS(patternsOf("login"),
                            "Blocks since the start: 2 | “<b>x</b>”: 6 calls, 2 refused | “ann”: 2 calls");
        VERIFY_CONTAINS(patternsOf("login"),
                        "Thread pool | 6 of 8 in use | 4 threads for each instance. | Waiting: 0 of 16");
    }

    void anOperatorResetsAManualBreakerForWhichAnotherResourceSteppedAside() {
        shops_[0]->call("ledger", 10, true);
        EVENTUALLY_COMPARE(console_->cell("checkout/ads"), "Aside");
        console_->clickCell("checkout/ads");
        VERIFY_CONTAINS(console_->text("why"), "Stepped aside for ledger on 1 of 2 instances.");
        QCOMPARE(console_->text("restore"), "");
        console_->clickCell("checkout/ledger");
        VERIFY_CONTAINS(console_->text("why"), "It stays open until it is reset.");
        VERIFY_CONTAINS(patternsOf("ledger"), "Every call has one. | Since the start: 10");
        console_->click("breakerMenu");
        console_->choose("reset");
        QCOMPARE(console_->apply("mended"), "Done on 2 of 2 instances.");
        QCOMPARE(console_->rows("targets"), "one|open|closed|Applied\ntwo|closed|closed|Nothing to change");
        console_->click("close");
        EVENTUALLY_CONTAINS(console_->text("why"), "reset by operator: mended");
    }

    void aBreakerThatIsOnlyObservedIsNotShownAsRefusingCalls() {
        shops_[0]->call("trial", 15, true);
        EVENTUALLY_CONTAINS(patternsOf("trial"), "By the breaker: 5");
        EVENTUALLY_COMPARE(console_->cell("checkout/trial"), "Observing");
        QCOMPARE(console_->text("openBreakers"), "0");
    }

    void anOperatorDiscardsOneDeadLetterAndReplaysTheRest() {
        std::atomic<bool> mended = false;
        const Outbox outbox = shops_[1]->service->outbox("warehouse", [&](const Message&, Call&) {
            return mended ? Delivery::done() : Delivery::refused("no such order");
        });
        QVERIFY(outbox.put("order-1", "") && outbox.put("order-2", ""));
        EVENTUALLY_CONTAINS(patternsOf("warehouse"), "Dead letters: 2");
        QCOMPARE(console_->cell("checkout/warehouse"), "Stuck");
        VERIFY_CONTAINS(console_->text("headline"), "checkout › warehouse: Dead letters in its outbox: 2.");
        mended = true;
        console_->click("discard");
        VERIFY_CONTAINS(console_->text("effects"), "for the key “order-1” failed with: no such order");
        QCOMPARE(console_->apply("a test order"), "Done on 1 of 1 instance.");
        console_->click("close");
        console_->click("replay");
        QCOMPARE(console_->apply("mended"), "Done on 2 of 2 instances.");
        console_->click("close");
        EVENTUALLY_CONTAINS(patternsOf("warehouse"), "0 of 200,000 messages");
        QCOMPARE(outbox.status().delivered, 1U);
    }

private:
    QString patternsOf(const QString& resource) {
        console_->clickCell("checkout/" + resource);
        console_->click("tabPatterns");
        return console_->find<QWidget>("patterns")->accessibleDescription();
    }

    std::vector<std::unique_ptr<SampleService>> shops_;
    std::unique_ptr<Console> console_;
};

const bool patternsAdded = addSuite<PatternsTest>();

}  // namespace switchyard::test

#include "patterns_test.moc"
