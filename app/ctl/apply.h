#pragma once

#include "session.h"

#include <switchyard/fleet/changes/change_run.h>

namespace switchyard::ctl {

/// Throws `Misuse`, so call it before any agent is asked. Without a usual reason, one must be given.
[[nodiscard]] fleet::ChangeRun::Terms termsOf(const Options& options, const std::string& usualReason = {});

/// Shows the plan, asks, sends it, and reports on each instance.
[[nodiscard]] Exit apply(Session& session, const Options& options, fleet::ChangePlan plan,
                         const fleet::ChangeRun::Terms& terms);

}  // namespace switchyard::ctl
