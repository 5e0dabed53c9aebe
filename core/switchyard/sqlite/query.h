#pragma once

#include <switchyard/base/time.h>

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include <optional>

// Values reach SQL only by being bound. Times are Unix milliseconds.

namespace switchyard::sql {

/// Any bytes, which must outlive the statement's step.
struct Blob {
    std::string_view bytes;
};

inline void bindValue(SQLite::Statement& statement, int index, const std::string& text) { statement.bind(index, text); }
inline void bindValue(SQLite::Statement& statement, int index, std::int64_t number) { statement.bind(index, number); }
inline void bindValue(SQLite::Statement& statement, int index, WallTime time) {
    statement.bind(index, time.time_since_epoch().count());
}
inline void bindValue(SQLite::Statement& statement, int index, Blob blob) {
    // A null pointer would bind NULL.
    statement.bindNoCopy(index, blob.bytes.empty() ? "" : static_cast<const void*>(blob.bytes.data()),
                         static_cast<int>(blob.bytes.size()));
}
template <class Value>
void bindValue(SQLite::Statement& statement, int index, const std::optional<Value>& value) {
    if (value) {
        bindValue(statement, index, *value);
    } else {
        statement.bind(index);
    }
}

/// Readies a statement for a run with these values.
template <class... Values>
SQLite::Statement& with(SQLite::Statement& statement, const Values&... values) {
    statement.tryReset();
    [[maybe_unused]] int index = 0;
    (bindValue(statement, ++index, values), ...);
    return statement;
}

template <class... Values>
[[nodiscard]] SQLite::Statement query(SQLite::Database& database, const char* text, const Values&... values) {
    SQLite::Statement statement{database, text};
    with(statement, values...);
    return statement;
}

[[nodiscard]] inline WallTime timeIn(const SQLite::Column& column) {
    return WallTime{std::chrono::milliseconds{column.getInt64()}};
}

[[nodiscard]] inline std::optional<std::string> optionalTextIn(const SQLite::Column& column) {
    return column.isNull() ? std::nullopt : std::optional{column.getString()};
}

}  // namespace switchyard::sql
