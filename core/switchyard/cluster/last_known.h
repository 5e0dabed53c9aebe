#pragma once

#include <switchyard/cluster/service_state.h>
#include <switchyard/store/state_directory.h>

namespace switchyard::etcd {

/// What one instance knows of its service's overrides. It is kept on disk, for a start without etcd and to notice what
/// a restore took back meanwhile. Not thread-safe.
class LastKnown {
public:
    static constexpr const char* fileName = "service-overrides.json";

    /// Reads the file, unless that was written for another key. The directory must outlive it.
    LastKnown(const StateDirectory& directory, std::string key);

    [[nodiscard]] const ServiceState& state() const { return state_; }
    /// The latest changes that it has seen, the oldest first.
    [[nodiscard]] const std::vector<Summary>& seen() const { return seen_; }
    /// In words, the newest first.
    [[nodiscard]] std::vector<std::string> lost() const;
    /// Why it started with nothing, if it did.
    [[nodiscard]] const std::string& whyEmpty() const { return whyEmpty_; }

    /// `missing` has the ids of those seen that etcd does not have.
    void take(ServiceState next, const std::set<std::string>& missing, WallTime now);
    /// Returns whether any loss has now been reported for long enough.
    bool forgetOldLosses(WallTime now);
    /// Throws `ConfigError`.
    void save() const;

private:
    const StateDirectory* directory_;
    std::string key_;
    ServiceState state_;
    std::vector<Summary> seen_;
    std::vector<Summary> lost_;
    std::string whyEmpty_;
};

}  // namespace switchyard::etcd
