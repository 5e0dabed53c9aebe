#include <switchyard/control/reloader.h>

#include <switchyard/base/text.h>
#include <switchyard/config/document.h>
#include <switchyard/config/load_config.h>
#include <switchyard/config/yaml.h>

#include <format>

namespace switchyard {

Reloader::Reloader(const Config& given, TimePoint now, EventLog& events, Apply apply)
    : given_{given},
      inForce_{given},
      textInForce_{given.origin.text},
      events_{&events},
      apply_{std::move(apply)},
      watch_{{given.origin.file}} {
    // It may have changed since the program loaded it.
    watch_.assumeChange(now);
}

void Reloader::poll(TimePoint now) {
    if (!lost_.empty() && now - lostAt_ >= mourning) {
        lost_.clear();
        events_->clear(AlarmKind::PolicyLost, "the policies that the config dropped an hour ago are taken as meant");
    }
    if (now >= retryAt_) {
        retryAt_ = never;
        watch_.assumeChange(now);
    }
    try {
        if (watch_.hasSettledChange(now) && take(now, false)) {
            watch_.acknowledge();
        }
    } catch (const std::exception& error) {
        if (watch_.hasSettledChange(now)) {
            watch_.acknowledge();
            reject(error);
        }
    }
}

bool Reloader::takeNow(TimePoint now) try { return take(now, true); } catch (const std::exception& error) {
    reject(error);
    return false;
}

void Reloader::reject(const std::exception& error) {
    events_->raise(AlarmKind::ConfigRejected,
                   std::format("the last good config stays in force: {}", excerpt(error.what(), 2000)));
}

bool Reloader::take(TimePoint now, bool isWhole) {
    const std::filesystem::path& file = given_.origin.file;
    if (std::error_code error; std::filesystem::is_other(file, error)) {
        throw ConfigError{std::format("{}: expected a file", file.string())};
    }
    std::string text = readDocumentFile(file);
    if (text == textInForce_) {
        events_->clear(AlarmKind::ConfigRejected, "the config file is as it was");
        return true;
    }
    if (!isWhole && text == doubtedText_ && !watch_.hasSettledChange(now, settlingOfLoss)) {
        return false;
    }
    const Rebased next = rebase(given_, parseConfig(given_.origin.text, file), inForce_, parseConfig(text, file));
    validate(next.config);
    const Protections dropped = missingFrom(next.config, protectionsOf(inForce_));
    const bool mayBeCut = !dropped.empty() || (textInForce_.ends_with('\n') && !text.ends_with('\n')) ||
                          lacksPartOf(parseYaml(textInForce_), parseYaml(text));
    // Asked again, since the file may have changed while it was read.
    if (!isWhole && !watch_.hasSettledChange(now, mayBeCut ? settlingOfLoss : FileWatch::settling)) {
        doubtedText_ = mayBeCut ? std::optional{std::move(text)} : std::nullopt;
        return false;
    }
    retryAt_ = now + std::chrono::seconds{2};
    apply_(next.config);
    retryAt_ = never;
    announce(next, dropped, now);
    inForce_ = next.config;
    textInForce_ = std::move(text);
    doubtedText_.reset();
    return true;
}

void Reloader::announce(const Rebased& next, const Protections& dropped, TimePoint now) {
    events_->append({.kind = EventKind::Config,
                     .subject = excerpt(given_.origin.file.filename().string(), 200),
                     .state = "reloaded",
                     .message = next.setInCode.empty() ? "reloaded"
                                                       : "reloaded, except for what the program itself sets: " +
                                                             listSome(next.setInCode)});
    events_->clear(AlarmKind::ConfigRejected, "the config file is good again");
    if (next.needRestart.empty()) {
        events_->clear(AlarmKind::RestartNeeded, "all of the config file is in force");
    } else {
        events_->raise(AlarmKind::RestartNeeded, "only a restart can change " + listSome(next.needRestart));
    }

    lost_ = missingFrom(next.config, std::move(lost_));
    lost_.insert(dropped.begin(), dropped.end());
    lostAt_ = dropped.empty() ? lostAt_ : now;
    std::vector<std::string> keys;
    for (const Protection& protection : lost_) {
        const std::string entry = "resources." + protection.resource;
        if (protection.key == entry || !lost_.contains({protection.resource, entry})) {
            keys.push_back(protection.key);
        }
    }
    if (keys.empty()) {
        events_->clear(AlarmKind::PolicyLost, "the config has its policies back");
    } else {
        events_->raise(AlarmKind::PolicyLost, "the config file no longer has " + listSome(keys));
    }
}

}  // namespace switchyard
