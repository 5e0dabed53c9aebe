#include <switchyard/outbox/dispatcher.h>

#include <switchyard/base/timed_wait.h>
#include <switchyard/guard/resource.h>

#include <format>

// Opening, accepting, reporting and closing. Delivery is in dispatcher_delivery.cpp.

namespace switchyard::detail {
namespace {

std::string randomPrefix() {
    std::random_device source;
    return std::format("{:08x}{:08x}{:08x}", source(), source(), source());
}

std::int64_t bytesOf(const Message& message) { return std::ssize(message.key) + std::ssize(message.payload); }

}  // namespace

Dispatcher::Dispatcher(Guard guard, Sink sink)
    : guard_{std::move(guard)},
      sink_{std::move(sink)},
      idPrefix_{randomPrefix()},
      pacer_{guard_.resource().runtime().random},
      senders_{1, Semaphore::unlimited, "yard-sender"} {}

std::shared_ptr<Dispatcher> Dispatcher::of(Resource& resource) {
    for (const auto& attachment : resource.attachments()) {
        if (auto outbox = std::dynamic_pointer_cast<Dispatcher>(attachment)) {
            const std::scoped_lock lock{outbox->mutex_};
            if (!outbox->closed_) {
                return outbox;
            }
        }
    }
    return nullptr;
}

std::shared_ptr<Dispatcher> Dispatcher::open(const std::filesystem::path& file, const Guard& guard, Sink sink) {
    if (of(guard.resource())) {
        throw ConfigError{std::format("resource \"{}\" has an outbox already", guard.name())};
    }
    auto dispatcher = std::make_shared<Dispatcher>(guard, std::move(sink));
    dispatcher->load(file);
    guard.resource().attach(dispatcher);
    dispatcher->policyChanged();
    return dispatcher;
}

void Dispatcher::load(const std::filesystem::path& file) try {
    auto opened = std::make_shared<OutboxFile>(file);
    opened->readAll([this](Envelope envelope) {
        lastSeq_ = envelope.seq;
        backlog_.add(std::move(envelope), clock().now());
    });
    file_ = std::move(opened);
    writer_ = std::make_unique<GroupWriter>(file_, [weak = weak_from_this()] {
        if (const auto self = weak.lock()) {
            const std::scoped_lock lock{self->mutex_};
            self->dispatch();
        }
    });
} catch (const DamagedDatabase& error) {
    noteWrite(std::unexpected{errorOf(error)});
} catch (const SQLite::Exception& error) {
    throw ConfigError{std::format("cannot read {}: {}", file.string(), error.what())};
}

Clock& Dispatcher::clock() const noexcept { return guard_.resource().clock(); }

void Dispatcher::raise(std::string state, std::string message) const {
    guard_.resource().raise({.kind = EventKind::Outbox, .state = std::move(state), .message = std::move(message)});
}

void Dispatcher::noteWrite(const OutboxResult<void>& result, bool ofInsert) {
    insertFailed_ = ofInsert ? !result : insertFailed_;
    if (damaged_ || closed_ || (result && insertFailed_)) {
        return;
    }
    damaged_ = !result && result.error().kind == OutboxError::Kind::Damaged;
    if (!result && (damaged_ || counts_.problem.empty())) {
        raise(damaged_ ? "damaged" : "not_stored",
              std::format("the outbox refuses messages: {}", result.error().message));
    }
    counts_.problem = result ? "" : result.error().message;
}

void Dispatcher::policyChanged() {
    const std::scoped_lock lock{mutex_};
    policy_ = guard_.resource().policy()->outbox;
    senders_.resize(policy_.senders, Semaphore::unlimited);
    dispatch();
}

Message Dispatcher::compose(std::string key, std::string payload) {
    return {std::format("{}-{}", idPrefix_, ++composed_), std::move(key), std::move(payload)};
}

std::optional<OutboxError> Dispatcher::reasonToStop() const {
    if (closed_) {
        return OutboxError{OutboxError::Kind::Closed, "the outbox has been closed"};
    }
    return damaged_ ? std::optional{OutboxError{OutboxError::Kind::Damaged, counts_.problem}} : std::nullopt;
}

std::optional<OutboxError> Dispatcher::reasonToRefuse(const Message& message) const {
    if (message.key.size() > Outbox::maxKeyBytes || message.payload.size() > Outbox::maxPayloadBytes ||
        bytesOf(message) > policy_.maxBytes) {
        return OutboxError{OutboxError::Kind::TooLarge,
                           std::format("a key can be at most {} bytes, a payload {}, and both together max_bytes ({})",
                                       Outbox::maxKeyBytes, Outbox::maxPayloadBytes, policy_.maxBytes)};
    }
    return reasonToStop();
}

std::future<OutboxResult<std::string>> Dispatcher::put(Message message) {
    auto answer = std::make_shared<std::promise<OutboxResult<std::string>>>();
    auto future = answer->get_future();
    const std::int64_t bytes = bytesOf(message);
    const std::scoped_lock lock{mutex_};
    std::optional<OutboxError> refusal = reasonToRefuse(message);
    const std::int64_t heldMessages = backlog_.messages() + arrivingMessages_;
    const std::int64_t heldBytes = backlog_.bytes() + arrivingBytes_;
    if (!refusal && (heldMessages >= policy_.maxMessages || heldBytes + bytes > policy_.maxBytes)) {
        refusal = {OutboxError::Kind::Full,
                   std::format("the outbox is full: it holds {} of {} messages and {} of {} bytes", heldMessages,
                               policy_.maxMessages, heldBytes, policy_.maxBytes)};
        if (!std::exchange(saidFull_, true)) {
            raise("full", refusal->message);
        }
    }
    if (refusal) {
        ++counts_.refused;
        answer->set_value(std::unexpected{std::move(*refusal)});
        return future;
    }
    saidFull_ = saidFull_ && (heldMessages > policy_.maxMessages / 2 || heldBytes > policy_.maxBytes / 2);
    ++arrivingMessages_;
    arrivingBytes_ += bytes;
    const auto after = [self = shared_from_this(), answer](const OutboxWrite& write, const OutboxResult<void>& result) {
        std::unique_lock held{self->mutex_};
        --self->arrivingMessages_;
        self->arrivingBytes_ -= write.envelope.bytes;
        ++(result ? self->counts_.accepted : self->counts_.refused);
        self->noteWrite(result, true);
        if (result) {
            self->backlog_.add(write.envelope, self->clock().now());
        }
        held.unlock();
        answer->set_value(result.transform([&write] { return write.envelope.id; }));
    };
    writer_->add({{OutboxWrite::Kind::Insert,
                   {++lastSeq_, std::move(message.id), std::move(message.key), bytes, clock().wallNow()},
                   std::move(message.payload)},
                  after});
    return future;
}

std::optional<Sent> Dispatcher::sendIfFirst(const Message& message) {
    std::unique_lock lock{mutex_};
    if (reasonToRefuse(message) || backlog_.holds(message.key)) {
        return std::nullopt;
    }
    lock.unlock();
    Sent sent = send(guard_, sink_, message, false, [] { return true; });
    lock.lock();
    pacer_.noteDirect(sent);
    return sent;
}

std::vector<std::string> Dispatcher::deadIds() {
    const std::scoped_lock lock{mutex_};
    return backlog_.deadIds();
}

OutboxResult<void> Dispatcher::settleAll(const std::vector<std::string>& ids, Fate fate) {
    std::vector<std::future<OutboxResult<void>>> answers;
    OutboxResult<void> all;
    std::unique_lock lock{mutex_};
    if (auto refusal = reasonToStop()) {
        return std::unexpected{std::move(*refusal)};
    }
    for (const std::string& id : ids) {
        const std::optional<Turn> dead = backlog_.take(id, fate == Fate::Discard);
        if (!dead) {
            all = std::unexpected{
                OutboxError{OutboxError::Kind::NoSuchLetter, std::format("there is no dead letter \"{}\"", id)}};
            continue;
        }
        auto answer = std::make_shared<std::promise<OutboxResult<void>>>();
        answers.push_back(answer->get_future());
        const auto after = [self = shared_from_this(), answer, turn = *dead](const OutboxWrite& write,
                                                                             const OutboxResult<void>& result) {
            const std::scoped_lock held{self->mutex_};
            self->noteWrite(result);
            if (result && write.kind == OutboxWrite::Kind::Remove) {
                self->backlog_.finish(turn, self->clock().now());
            } else {
                self->backlog_.keep(result ? Turn{write.envelope} : turn, self->clock().now());
            }
            answer->set_value(result);
        };
        Envelope revived = dead->head;
        revived.attempts = 0;
        revived.error.reset();
        writer_->add(
            {{fate == Fate::Replay ? OutboxWrite::Kind::Update : OutboxWrite::Kind::Remove, std::move(revived)},
             after});
    }
    lock.unlock();
    for (auto& answer : answers) {
        const OutboxResult<void> result = answer.get();
        all = all ? result : all;
    }
    return all;
}

OutboxStatus Dispatcher::status() {
    const std::scoped_lock lock{mutex_};
    OutboxStatus status = counts_;
    backlog_.describe(status, clock().wallNow());
    return status;
}

void Dispatcher::addTo(ResourceReport& report) {
    if (of(guard_.resource()).get() == this) {
        report.outbox = status();
    }
}

void Dispatcher::close(TimePoint deadline) {
    std::unique_lock lock{mutex_};
    if (std::exchange(closed_, true)) {
        return;
    }
    // A sender that still waits for its guard is not waited for: it will find the outbox closed.
    awaitCondition(sinkLeft_, lock, deadline, [this] { return inSink_ == 0; });
    const TimePoint lastCall = sending_ == 0 ? deadline : std::chrono::steady_clock::now();
    lock.unlock();
    senders_.stop(lastCall);
    lock.lock();
    const std::unique_ptr<GroupWriter> writer = std::move(writer_);
    file_.reset();
    lock.unlock();
    if (writer) {
        // A sink that hung has used up the time, but the other deliveries should still be recorded.
        writer->stop(std::max(deadline, std::chrono::steady_clock::now() + std::chrono::milliseconds{500}));
    }
}

}  // namespace switchyard::detail
