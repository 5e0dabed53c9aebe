#pragma once

#include <switchyard/config/json.h>

// The JSON form of etcd's v3 API. Keys and values travel as base64, 64-bit numbers as text, and what is zero or false
// is left out.
namespace switchyard::etcd {

struct Entry {
    std::string key;
    std::string value;
    /// How often it has been written, and at which of etcd's revisions last.
    std::int64_t version = 0;
    std::int64_t modRevision = 0;
};

[[nodiscard]] json::object onKey(std::string_view key);
/// From `first` up to but not including `end`.
[[nodiscard]] json::object onRange(std::string_view first, std::string_view end);
/// The prefix ends with a slash.
[[nodiscard]] json::object onPrefix(std::string_view prefix);
[[nodiscard]] json::object withValue(std::string_view key, std::string_view value);

// The parts of a transaction.
[[nodiscard]] json::object get(json::object keys);
[[nodiscard]] json::object put(std::string_view key, std::string_view value);
[[nodiscard]] json::object erase(json::object keys);
/// With an empty value: that there is no such key.
[[nodiscard]] json::object holds(std::string_view key, std::string_view value);

[[nodiscard]] std::int64_t numberAt(const json::value& parent, std::string_view key);
[[nodiscard]] Entry entryFrom(const json::value& value);
/// Of the answer to a range request.
[[nodiscard]] std::vector<Entry> entriesIn(const json::value& answer);
/// The value that each `get` of a transaction found. Empty where there is no such key.
[[nodiscard]] std::vector<std::string> valuesIn(const json::value& transaction);

}  // namespace switchyard::etcd
