#pragma once

#include "backends.h"
#include "story.h"

namespace switchyard::demo {

/// etcd and Redis at work and failing, with the operator's part played through the REST API. The arguments must
/// outlive it.
[[nodiscard]] Script clusterScript(Shop& shop, LoadGenerator& load, Backends& backends, net::HttpClient& client,
                                   std::string token);

}  // namespace switchyard::demo
