#pragma once

#include "journal.h"

#include <switchyard/net/http_message.h>
#include <switchyard/policy/route_policy.h>

#include <functional>

namespace switchyard::drill {

/// By the name of a process.
using Urls = ByName<std::string>;

/// What a page needs of the other services. It blocks, and says whether it got it.
using Link = std::function<bool(const net::Head& request)>;

/// The share of payments that the release sends to grey, but for VIPs'.
inline constexpr int greyPercent = 20;

// The one thing in which the two runs of a drill differ. Each gives its links by page.
[[nodiscard]] ByName<Link> carefulLinks(const Urls& urls);
/// The journal gets the service's events, and must last as long as the links.
[[nodiscard]] ByName<Link> guardedLinks(const Urls& urls, const std::filesystem::path& folder, Journal& journal);

[[nodiscard]] inline std::string keyOf(const net::Head& request) {
    return std::string{net::headerValue(request.headers, "x-key")};
}

}  // namespace switchyard::drill
