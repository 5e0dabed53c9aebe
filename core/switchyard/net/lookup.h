#pragma once

#include <switchyard/net/event_loop.h>

#include <expected>
#include <string>
#include <system_error>
#include <vector>

namespace switchyard::net {

/// In numeric form, and at least one.
using Addresses = std::expected<std::vector<std::string>, std::error_code>;

/// Asks on a thread of its own, which nothing waits for: Asio has one for all names, and joins it at shutdown.
/// The callback runs on the loop, unless that has stopped.
void lookUp(EventLoop& loop, const std::string& host, std::function<void(const Addresses&)> onFound);

}  // namespace switchyard::net
