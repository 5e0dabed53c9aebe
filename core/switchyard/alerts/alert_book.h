#pragma once

#include <switchyard/base/events.h>

#include <map>
#include <optional>
#include <vector>

namespace switchyard {

/// What Alertmanager is told of.
struct Alert {
    using Labels = std::map<std::string, std::string, std::less<>>;

    /// Its identity.
    Labels labels;
    std::string summary{};
    WallTime startsAt{};
    /// Empty while it fires.
    std::optional<WallTime> endsAt{};
};

/// Turns events into alerts that fire and resolve. Not thread-safe.
class AlertBook {
public:
    /// One that fires again this soon after it resolved is flapping, and then resolves only after `calm` without cause.
    static constexpr std::chrono::minutes memory{15};
    static constexpr std::chrono::minutes calm{1};
    /// For an event that nothing ends, such as a dead letter.
    static constexpr std::chrono::minutes oneOff{15};

    void take(const Event& event, TimePoint now);
    /// Resolves and forgets what is due.
    void advance(TimePoint now, WallTime wallNow);

    /// Counts up with each change.
    [[nodiscard]] std::uint64_t version() const noexcept { return version_; }
    /// Those that changed after that version and, if asked, all that fire.
    [[nodiscard]] std::vector<Alert> since(std::uint64_t version, bool allFiring) const;

private:
    struct Entry {
        Alert alert;
        std::uint64_t version = 0;
        bool flapping = false;
        /// When to resolve it or, once it is resolved, to forget it.
        TimePoint due = never;
    };

    void fire(Alert::Labels labels, const Event& event, TimePoint until);
    void end(const Alert::Labels& labels, const Event& event, TimePoint now);
    void resolve(Entry& entry, TimePoint now, WallTime wallNow);

    std::map<Alert::Labels, Entry> entries_;
    std::uint64_t version_ = 0;
    TimePoint nextDue_ = never;
};

}  // namespace switchyard
