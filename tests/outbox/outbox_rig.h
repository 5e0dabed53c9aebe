#pragma once

#include <switchyard/outbox/outbox.h>

#include "support/rig.h"
#include "support/suite.h"

#include <QTemporaryDir>

namespace switchyard::test {

/// An outbox on a manual clock, and a receiver that answers as it is told.
class OutboxRig : public Rig {
public:
    using Answer = std::function<Delivery(const Message&)>;

    explicit OutboxRig(const ResourcePolicy& policy = {}) : Rig{policy} {}

    [[nodiscard]] Outbox open() {
        return {file(), guard, [this](const Message& message, Call&) {
                    const std::scoped_lock lock{mutex_};
                    offered_.push_back(message);
                    const Delivery delivery = answer_(message);
                    if (delivery.kind == Delivery::Kind::Done) {
                        received_[message.key] += message.payload;
                    }
                    return delivery;
                }};
    }

    void answerWith(Answer answer) {
        const std::scoped_lock lock{mutex_};
        answer_ = std::move(answer);
    }
    void answerWith(const Delivery& delivery) {
        answerWith([delivery](const Message&) { return delivery; });
    }

    /// Lets time pass until it holds.
    [[nodiscard]] bool until(const std::function<bool()>& holds) const {
        return QTest::qWaitFor([&] { return holds() || (clock->advance(1s), false); }, 30'000);
    }

    /// The payloads of that key, one after another.
    [[nodiscard]] std::string received(const std::string& key) {
        const std::scoped_lock lock{mutex_};
        return received_[key];
    }
    [[nodiscard]] std::vector<Message> offered() {
        const std::scoped_lock lock{mutex_};
        return offered_;
    }
    [[nodiscard]] std::string file() const { return folder_.filePath("outbox.db").toStdString(); }

private:
    QTemporaryDir folder_;
    std::mutex mutex_;
    Answer answer_ = [](const Message&) { return Delivery::done(); };
    std::vector<Message> offered_;
    std::map<std::string, std::string> received_;
};

}  // namespace switchyard::test
