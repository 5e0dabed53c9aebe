#pragma once

#include "options.h"
#include "terminal.h"

// Each throws `Refusal`, `Misuse` or `ConfigError` if it can do nothing.
namespace switchyard::ctl {

Exit status(const Options& options);
Exit watch(const Options& options);
Exit overrides(const Options& options);
Exit events(const Options& options);
Exit exportConfig(const Options& options);

Exit degrade(const Options& options);
Exit restore(const Options& options);
Exit breaker(const Options& options);
Exit policy(const Options& options);
Exit route(const Options& options);
Exit replay(const Options& options);
Exit discard(const Options& options);
Exit unmask(const Options& options);
Exit undo(const Options& options);

Exit listPlaybooks(const Options& options);
Exit applyPlaybook(const Options& options);
Exit liftPlaybook(const Options& options);

Exit check(const Options& options);
Exit showToken(const Options& options);
Exit makeToken(const Options& options);
Exit storeToken(const Options& options);
Exit forgetToken(const Options& options);

}  // namespace switchyard::ctl
