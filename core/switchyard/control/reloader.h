#pragma once

#include <switchyard/base/event_log.h>
#include <switchyard/control/config_changes.h>
#include <switchyard/control/file_watch.h>

namespace switchyard {

/// Follows the file that a config came from. Not thread-safe.
class Reloader {
public:
    /// A version that drops anything may be half saved, so it must be left alone for longer.
    static constexpr std::chrono::seconds settlingOfLoss{5};
    /// How long the alarm lasts if what was dropped does not come back.
    static constexpr std::chrono::hours mourning{1};

    /// Puts a valid config in force, or throws `ConfigError` and changes nothing.
    using Apply = std::function<void(const Config&)>;

    /// The log must outlive it.
    Reloader(const Config& given, TimePoint now, EventLog& events, Apply apply);

    /// To be called a few times a second. It blocks on the disk.
    void poll(TimePoint now);
    /// Takes the file as it is, without waiting for it to settle. Returns whether it is in force.
    bool takeNow(TimePoint now);

private:
    /// Returns false if the version is not to be judged yet.
    bool take(TimePoint now, bool isWhole);
    void reject(const std::exception& error);
    void announce(const Rebased& next, const Protections& dropped, TimePoint now);

    Config given_;
    Config inForce_;
    std::string textInForce_;
    EventLog* events_;
    Apply apply_;
    FileWatch watch_;
    Protections lost_;
    TimePoint lostAt_;
    /// Of the version that waits out `settlingOfLoss`.
    std::optional<std::string> doubtedText_;
    /// For a version that is sound, but names a file that cannot be used yet.
    TimePoint retryAt_ = never;
};

}  // namespace switchyard
