#pragma once

#include <switchyard/base/event_log.h>
#include <switchyard/protocol/status.h>
#include <switchyard/store/store.h>

namespace switchyard {

/// An event for each override that was set, lifted or put out of force, and an alarm while any is out of force.
/// `whyLifted` gives words such as `expired`.
void announceOverrides(EventLog& events, const Setup& before, const Setup& after,
                       const std::function<std::string(const OverrideKey&, const Override&)>& whyLifted);

/// An alarm while changes are held in memory only.
void announceUnsaved(EventLog& events, const StoreState& state);
/// Alarms while the service's overrides may be out of date, and for changes that etcd has lost.
void announceSync(EventLog& events, const StoreState& state);

}  // namespace switchyard
