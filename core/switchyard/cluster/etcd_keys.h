#pragma once

#include <switchyard/control/secrets.h>
#include <switchyard/protocol/change.h>

#include <format>

namespace switchyard::etcd {

/// Of the keys below and of every value under them. One that is later is left alone.
inline constexpr std::int64_t formatVersion = 1;

/// Where things are in etcd.
class Keys {
public:
    Keys(const std::string& prefix, std::string service)
        : root_{prefix.ends_with('/') ? prefix : prefix + "/"}, service_{std::move(service)} {}

    [[nodiscard]] const std::string& root() const { return root_; }

    /// All the service's overrides in one value, so that no transaction meets etcd's bound on operations.
    [[nodiscard]] std::string state() const { return ofService("state"); }
    /// The state's revision, which is cheap to compare.
    [[nodiscard]] std::string head() const { return ofService("head"); }
    /// Holds the key of that change's record.
    [[nodiscard]] std::string id(std::string_view changeId) const { return ofService("ids/").append(changeId); }
    /// Comes before the records from that number on.
    [[nodiscard]] std::string changesFrom(std::int64_t number) const {
        return ofService(std::format("changes/{:016}", number));
    }
    /// It holds what retention needs, which then reads no values.
    [[nodiscard]] std::string change(std::int64_t number, const ChangeRecord& record) const {
        return std::format("{}/{}/{}", changesFrom(number), record.time.time_since_epoch().count(), record.id);
    }

    [[nodiscard]] std::string agents() const { return root_ + "agents/"; }
    [[nodiscard]] std::string agent(std::string_view boot) const {
        return std::format("{}{}/{}", agents(), service_, boot);
    }

    /// Shared by every service that has that change.
    [[nodiscard]] std::string trial(std::string_view changeId) const {
        return std::format("{}trials/{}/", root_, sha256Hex(changeId).substr(0, 32));
    }

private:
    [[nodiscard]] std::string ofService(std::string_view rest) const {
        return std::format("{}services/{}/{}", root_, service_, rest);
    }

    std::string root_;
    std::string service_;
};

}  // namespace switchyard::etcd
