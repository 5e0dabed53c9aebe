#pragma once

#include <switchyard/base/time.h>

#include <list>
#include <memory>
#include <string>
#include <unordered_map>

namespace switchyard::detail {

/// Values by key, in order of use. Not thread-safe.
class RecentValues {
public:
    struct Entry {
        std::string key;
        std::shared_ptr<const void> value;
        TimePoint storedAt;
        /// From 0 to 1: how much of the jitter shortens its life. The life itself follows the policy in force.
        double luck = 0;
    };
    /// Entries that have been taken out, so that users' destructors can run once no lock is held.
    using Removed = std::list<Entry>;

    [[nodiscard]] std::size_t size() const noexcept { return index_.size(); }

    /// Null if there is none.
    [[nodiscard]] const Entry* use(std::string_view key) {
        const auto found = index_.find(key);
        if (found == index_.end()) {
            return nullptr;
        }
        entries_.splice(entries_.begin(), entries_, found->second);
        return &*found->second;
    }

    /// Its key must not be there.
    void add(Entry entry) {
        entries_.push_front(std::move(entry));
        index_.emplace(entries_.front().key, entries_.begin());
    }

    void remove(std::string_view key, Removed& removed) {
        if (const auto node = index_.extract(key)) {
            removed.splice(removed.end(), entries_, node.mapped());
        }
    }

    void shrinkTo(std::size_t most, Removed& removed) {
        while (size() > most) {
            remove(entries_.back().key, removed);
        }
    }

private:
    std::list<Entry> entries_;
    std::unordered_map<std::string_view, std::list<Entry>::iterator> index_;
};

}  // namespace switchyard::detail
