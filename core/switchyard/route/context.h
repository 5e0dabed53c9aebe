#pragma once

#include <switchyard/guard/call.h>
#include <switchyard/route/attributes.h>

#include <string>

// What travels from one service to the next.
namespace switchyard {

/// The pool that the request is in. A route with `follow_pool` keeps it there.
inline constexpr std::string_view poolHeader = "X-Switchyard-Pool";
/// The time that its sender will wait, in whole milliseconds.
inline constexpr std::string_view deadlineHeader = "X-Switchyard-Deadline-Ms";

using OnwardHeaders = std::vector<std::pair<std::string, std::string>>;

/// What to add to the request that this attempt sends.
[[nodiscard]] OnwardHeaders onwardHeaders(const Call& call);

/// For `CallOptions::deadline`, from the headers of a request that has just come. `never` if they have none.
[[nodiscard]] TimePoint deadlineFrom(Attributes headers, TimePoint now = std::chrono::steady_clock::now());

}  // namespace switchyard
