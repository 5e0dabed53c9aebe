#pragma once

#include <switchyard/base/worker.h>
#include <switchyard/outbox/outbox_file.h>

namespace switchyard::detail {

/// Commits writes in order on a thread of its own. Those that arrive during one commit share the next. Thread-safe.
class GroupWriter {
public:
    struct Entry {
        OutboxWrite write;
        /// Runs on the writer's thread, once.
        std::function<void(const OutboxWrite&, const OutboxResult<void>&)> after;
    };

    /// `afterGroup` runs after the entries of each commit.
    GroupWriter(std::shared_ptr<OutboxFile> file, Task afterGroup);

    /// Not after `stop`.
    void add(Entry entry);
    /// Commits what it has. At the deadline, what has not been begun fails instead.
    void stop(TimePoint deadline);

private:
    struct Queue;

    std::shared_ptr<Queue> queue_;
    Worker worker_{"yard-outbox"};
};

}  // namespace switchyard::detail
