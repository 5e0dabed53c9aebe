#pragma once

#include <switchyard/config/json.h>
#include <switchyard/protocol/change.h>

namespace switchyard::etcd {

/// Enough of a change to say what was lost, should etcd lose it.
struct Summary {
    std::int64_t number = 0;
    std::string id{};
    std::string text{};
    /// The first few overrides that it touched, as `OverrideKey::describe` has them.
    std::vector<std::string> keys{};
    WallTime lostAt{};
};

/// A service's overrides, as etcd holds them.
struct ServiceState {
    /// Both are empty before the first change.
    std::string revision{};
    std::string parent{};
    /// The change that made it.
    Summary last{};
    /// The highest number of a change that retention has dropped.
    std::int64_t dropped = 0;
    Overrides overrides{};
    /// Overrides of kinds that only a later version knows, which are written back as they are.
    json::array foreign{};

    /// The record's revision must be the one that `nextRevision` gave.
    [[nodiscard]] ServiceState after(const ChangeRecord& record) const;
    /// A number can come round again after a restore, so the rest of it is random.
    [[nodiscard]] std::string nextRevision() const;
};

/// Zero if it is none of a service's.
[[nodiscard]] std::int64_t numberOfServiceRevision(std::string_view revision);

[[nodiscard]] json::object toJson(const Summary& summary);
[[nodiscard]] Summary summaryFrom(const json::value& value);

[[nodiscard]] json::object toJson(const ServiceState& state);
[[nodiscard]] std::string encodeRecord(const ChangeRecord& record);
/// These throw `InvalidValue` for what is damaged, or of a later format.
[[nodiscard]] ServiceState stateFrom(const json::value& value);
[[nodiscard]] ChangeRecord decodeRecord(std::string_view text);

}  // namespace switchyard::etcd
