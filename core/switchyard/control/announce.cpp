#include <switchyard/control/announce.h>

#include <switchyard/base/text.h>
#include <switchyard/protocol/resolve.h>

#include <format>

namespace switchyard {

void announceOverrides(EventLog& events, const Setup& before, const Setup& after,
                       const std::function<std::string(const OverrideKey&, const Override&)>& whyLifted) {
    const auto tell = [&events](const OverrideKey& key, const char* state, const std::string& what) {
        events.append({.kind = EventKind::Override,
                       .subject = key.target,
                       .state = state,
                       .message = std::format("{} override {}", nameOf(key.kind), what),
                       .topic = std::string{nameOf(key.kind)}});
    };
    std::vector<std::string> misfits;
    for (const auto& [key, entry] : after.overrides) {
        const auto old = before.overrides.find(key);
        const bool wasInactive = before.inactive.contains(key);
        if (const auto misfit = after.inactive.find(key); misfit != after.inactive.end()) {
            misfits.push_back(key.describe());
            if (!wasInactive) {
                tell(key, "inactive", "is not in force: " + misfit->second);
            }
        } else if (wasInactive || old == before.overrides.end() || old->second.revision != entry.revision) {
            tell(key, "set",
                 std::format("set{} by {}: {}{}", describeValue(entry.value), entry.author, entry.reason,
                             entry.memoryOnly ? " (in memory only)" : ""));
        }
    }
    for (const auto& [key, entry] : before.overrides) {
        if (!after.overrides.contains(key)) {
            tell(key, "lifted", whyLifted(key, entry));
        }
    }
    if (misfits.empty()) {
        events.clear(AlarmKind::OverrideInactive, "every override fits the config file again");
    } else {
        events.raise(AlarmKind::OverrideInactive,
                     "not in force, because they no longer fit the config file: " + listSome(misfits));
    }
}

void announceSync(EventLog& events, const StoreState& state) {
    if (state.outOfSync.empty()) {
        events.clear(AlarmKind::OutOfSync, "it has the service's overrides from etcd again");
    } else {
        events.raise(AlarmKind::OutOfSync, state.outOfSync);
    }
    if (state.lost.empty()) {
        events.clear(AlarmKind::ChangesLost, "the changes that etcd lost were made again, or reported for an hour");
    } else {
        events.raise(AlarmKind::ChangesLost,
                     std::format("etcd has gone back in time, as after a restore from backup. No longer in force: {}",
                                 joinedBy(state.lost, "; ")));
    }
}

void announceUnsaved(EventLog& events, const StoreState& state) {
    if (state.unsaved == 0) {
        events.clear(AlarmKind::NotStored, "the changes that were held in memory are stored now");
    } else {
        events.raise(
            AlarmKind::NotStored,
            std::format("a restart would lose {} held in memory only: {}",
                        state.unsaved == 1 ? "1 change" : std::format("{} changes", state.unsaved), state.trouble));
    }
}

}  // namespace switchyard
