#include <switchyard/cluster/audit_trail.h>

#include <charconv>

namespace switchyard::etcd {
namespace {

Expected<std::vector<ChangeRecord>> recordsAt(const Surroundings& at, const json::object& range) try {
    return at.client->call("kv/range", range, electionPatience).transform([](const json::value& answer) {
        std::vector<ChangeRecord> records;
        for (const Entry& entry : entriesIn(answer)) {
            records.push_back(decodeRecord(entry.value));
        }
        return records;
    });
} catch (const InvalidValue& error) {
    return std::unexpected{Failure{std::format("a record of the audit trail cannot be read: {}", error.what()), true}};
}

/// Takes a number and the slash after it off the front.
std::int64_t takeNumber(std::string_view& text) {
    std::int64_t number = 0;
    std::from_chars(text.begin(), text.end(), number);
    text.remove_prefix(text.find('/') + 1);
    return number;
}

}  // namespace

Expected<std::optional<ChangeRecord>> readRecord(const Surroundings& at, const std::string& key) {
    if (key.empty()) {
        return std::nullopt;
    }
    return recordsAt(at, onKey(key)).transform([](const std::vector<ChangeRecord>& found) {
        return found.empty() ? std::nullopt : std::optional{found.front()};
    });
}

// To sort, etcd loads every value in the range, so the range is kept short. Below a gap, only a few are left.
Expected<std::vector<ChangeRecord>> readRecords(const Surroundings& at, std::int64_t end, std::size_t most) {
    constexpr std::size_t mostAtOnce = 25;
    constexpr std::size_t mostSteps = 5000;
    std::vector<ChangeRecord> records;
    std::size_t steps = 0;
    for (bool pastGap = false; end > 1 && records.size() < most && steps < mostSteps;) {
        const auto wanted = static_cast<std::int64_t>(std::min(most - records.size(), mostAtOnce));
        const std::int64_t first = pastGap ? 1 : std::max<std::int64_t>(end - wanted, 1);
        json::object range = onRange(at.keys.changesFrom(first), at.keys.changesFrom(end));
        range.insert({{"sort_order", "DESCEND"}, {"sort_target", "KEY"}, {"limit", wanted}});
        auto page = recordsAt(at, range);
        if (!page) {
            return page;
        }
        const bool isShort = std::ssize(*page) < wanted;
        pastGap = pastGap || isShort;
        end = isShort ? first : std::min(end - 1, numberOfServiceRevision(page->back().revision));
        for (ChangeRecord& record : *page) {
            steps += records.emplace_back(std::move(record)).steps.size();
        }
    }
    return records;
}

Expected<json::array> dropOld(const Surroundings& at, ServiceState& next, WallTime now,
                              const AuditRetention& retention) {
    constexpr std::int64_t mostDropped = 10;
    std::set<std::int64_t> inUse;
    for (const auto& [key, entry] : next.overrides) {
        inUse.insert(numberOfServiceRevision(entry.revision));
    }
    // All above `dropped` are still there, so the range need not reach further.
    const std::int64_t reach = std::ssize(inUse) + mostDropped;
    json::object range = onRange(at.keys.changesFrom(0), at.keys.changesFrom(next.dropped + reach + 1));
    range.insert({{"keys_only", true}, {"limit", reach}});
    return at.client->call("kv/range", range, electionPatience).transform([&](const json::value& answer) {
        const WallTime oldest = now - std::chrono::floor<std::chrono::milliseconds>(retention.keep);
        const std::size_t prefixSize = at.keys.changesFrom(0).rfind('/') + 1;
        json::array operations;
        for (std::int64_t count = 0; const Entry& entry : entriesIn(answer)) {
            std::string_view rest = std::string_view{entry.key}.substr(prefixSize);
            const std::int64_t number = takeNumber(rest);
            const WallTime time{std::chrono::milliseconds{takeNumber(rest)}};
            if (!inUse.contains(number) && ++count <= mostDropped &&
                (number <= next.last.number - retention.maxChanges || time < oldest)) {
                operations.insert(operations.end(), {erase(onKey(entry.key)), erase(onKey(at.keys.id(rest))),
                                                     erase(onPrefix(at.keys.trial(rest)))});
                next.dropped = std::max(next.dropped, number);
            }
        }
        return operations;
    });
}

}  // namespace switchyard::etcd
