#pragma once

#include <switchyard/guard/attachment.h>
#include <switchyard/outbox/backlog.h>
#include <switchyard/outbox/group_writer.h>
#include <switchyard/outbox/pacer.h>

namespace switchyard::detail {

/// The working of an `Outbox`. A key's next message goes only once the last one's removal is on disk, so that even a
/// crash repeats no message after a later one. Thread-safe.
class Dispatcher final : public Attachment, public std::enable_shared_from_this<Dispatcher> {
public:
    enum class Fate : std::uint8_t { Replay, Discard };

    [[nodiscard]] static std::shared_ptr<Dispatcher> open(const std::filesystem::path& file, const Guard& guard,
                                                          Sink sink);
    /// Null if the resource has no outbox that is open.
    [[nodiscard]] static std::shared_ptr<Dispatcher> of(Resource& resource);

    Dispatcher(Guard guard, Sink sink);

    /// Gives it an id.
    [[nodiscard]] Message compose(std::string key, std::string payload);
    [[nodiscard]] std::future<OutboxResult<std::string>> put(Message message);
    /// Empty, with nothing sent, unless it is certain that no stored message has that key.
    [[nodiscard]] std::optional<Sent> sendIfFirst(const Message& message);

    [[nodiscard]] std::vector<std::string> deadIds();
    /// These return once the change is on disk.
    [[nodiscard]] OutboxResult<void> settle(std::string_view id, Fate fate) {
        return settleAll({std::string{id}}, fate);
    }
    [[nodiscard]] OutboxResult<void> settleAll(const std::vector<std::string>& ids, Fate fate);

    [[nodiscard]] OutboxStatus status();
    void close(TimePoint deadline);

    void policyChanged() override;
    void addTo(ResourceReport& report) override;

private:
    using Turn = Backlog::Turn;

    void load(const std::filesystem::path& file);
    [[nodiscard]] OutboxResult<std::optional<Message>> read(std::int64_t seq);
    void deliver(Turn turn);

    // The caller holds the mutex, for the rest.
    [[nodiscard]] std::optional<OutboxError> reasonToRefuse(const Message& message) const;
    [[nodiscard]] std::optional<OutboxError> reasonToStop() const;
    void dispatch();
    void judge(Turn turn, const Sent& sent);

    void record(OutboxWrite::Kind kind, Turn turn, TimePoint due);
    void follow(OutboxWrite::Kind recorded, const Turn& turn, TimePoint due);
    void noteWrite(const OutboxResult<void>& result, bool ofInsert = false);
    void raise(std::string state, std::string message) const;
    [[nodiscard]] Clock& clock() const noexcept;

    Guard guard_;
    Sink sink_;
    std::string idPrefix_;
    std::atomic<std::uint64_t> composed_{0};

    std::mutex mutex_;
    OutboxPolicy policy_;
    Backlog backlog_;
    OutboxStatus counts_;
    std::int64_t lastSeq_ = 0;
    /// Being committed.
    std::int64_t arrivingMessages_ = 0;
    std::int64_t arrivingBytes_ = 0;
    int sending_ = 0;
    /// Those of them that are past the guard.
    int inSink_ = 0;
    std::condition_variable sinkLeft_;
    Pacer pacer_;
    TimerId alarm_;
    bool saidFull_ = false;
    /// A full disk still takes removals, so only an accepted message shows that it has room again.
    bool insertFailed_ = false;
    bool damaged_ = false;
    bool closed_ = false;
    /// Both are empty if it was damaged from the start, and once it is closed.
    std::shared_ptr<OutboxFile> file_;
    std::unique_ptr<GroupWriter> writer_;
    ThreadPool senders_;
};

}  // namespace switchyard::detail
