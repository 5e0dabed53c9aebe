#pragma once

#include <switchyard/fleet/snapshot.h>

// A frame is the state of one subject at one second, as JSON: all that a snapshot has of it but counts and timelines.
namespace switchyard::fleet {

/// For each subject, a number that changes with any state that an operator acts on, but not with a gauge. The
/// addresses that have never answered are the service with no name.
[[nodiscard]] ByName<std::size_t> frameSignatures(const Snapshot& snapshot);

/// An empty frame, if the snapshot does not have the subject.
[[nodiscard]] std::string encodeFrame(const Snapshot& snapshot, const std::string& subject);

/// Adds the subject to the snapshot. Throws `InvalidValue`.
void decodeFrame(std::string_view text, Snapshot& snapshot);

}  // namespace switchyard::fleet
