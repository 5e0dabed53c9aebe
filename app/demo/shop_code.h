#pragma once

#include "pages.h"

namespace switchyard::demo {

/// The business code of one of the shop's services, by path: what a user of the library would write.
/// What it is given must outlive the pages.
[[nodiscard]] ByName<Page> pagesOf(const std::string& name, Service& service, net::HttpClient& client,
                                   const Peers& peers);

}  // namespace switchyard::demo
