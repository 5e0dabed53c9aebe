#pragma once

#include <switchyard/net/http_client.h>
#include <switchyard/switchyard.h>

namespace switchyard::demo {

/// The URLs of the instances of each service.
using Peers = ByName<std::vector<std::string>>;

/// Blocks while it works. The body lists what was answered by whom, as words such as `reviews=fallback`.
using Page = std::function<net::Response(const net::Head&)>;

/// The business code of one of the shop's services, by path: what a user of the library would write.
/// What it is given must outlive the pages.
[[nodiscard]] ByName<Page> pagesOf(const std::string& name, Service& service, net::HttpClient& client,
                                   const Peers& peers);

}  // namespace switchyard::demo
