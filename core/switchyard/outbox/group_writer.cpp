#include <switchyard/outbox/group_writer.h>

namespace switchyard::detail {

struct GroupWriter::Queue {
    std::vector<Entry> takeAll() {
        const std::scoped_lock lock{mutex};
        return std::exchange(entries, {});
    }

    [[nodiscard]] OutboxResult<void> commit(const std::vector<const OutboxWrite*>& writes) const try {
        file->commit(writes);
        return {};
    } catch (const std::exception& error) {
        return std::unexpected{errorOf(error)};
    }

    void flush() {
        const auto isInsert = [](const OutboxWrite* write) { return write->kind == OutboxWrite::Kind::Insert; };
        const std::vector<Entry> group = takeAll();
        std::vector<const OutboxWrite*> writes;
        std::ranges::transform(group, std::back_inserter(writes), [](const Entry& entry) { return &entry.write; });
        const OutboxResult<void> ofAll = commit(writes);
        // On a full disk new messages must not keep delivered ones from making room.
        const bool again = !ofAll && std::erase_if(writes, isInsert) > 0 && !writes.empty();
        const OutboxResult<void> ofOthers = again ? commit(writes) : ofAll;
        for (const Entry& entry : group) {
            entry.after(entry.write, isInsert(&entry.write) ? ofAll : ofOthers);
        }
        afterGroup();
    }

    std::shared_ptr<OutboxFile> file;
    Task afterGroup;
    std::mutex mutex{};
    std::vector<Entry> entries{};
};

GroupWriter::GroupWriter(std::shared_ptr<OutboxFile> file, Task afterGroup)
    : queue_{std::make_shared<Queue>(std::move(file), std::move(afterGroup))} {}

void GroupWriter::add(Entry entry) {
    const std::scoped_lock lock{queue_->mutex};
    queue_->entries.push_back(std::move(entry));
    if (queue_->entries.size() == 1) {
        worker_.post([queue = queue_] { queue->flush(); });
    }
}

void GroupWriter::stop(TimePoint deadline) {
    worker_.stop(deadline);
    for (const Entry& entry : queue_->takeAll()) {
        entry.after(entry.write, std::unexpected{OutboxError{OutboxError::Kind::Closed, "the outbox has been closed"}});
    }
}

}  // namespace switchyard::detail
