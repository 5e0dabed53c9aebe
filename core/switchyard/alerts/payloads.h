#pragma once

#include <switchyard/alerts/alert_book.h>
#include <switchyard/alerts/event_feed.h>
#include <switchyard/protocol/status.h>

#include <span>

namespace switchyard {

/// Who is speaking.
struct AlertSender {
    Identity identity;
    ByName<std::string> labels{};
};

[[nodiscard]] std::string webhookBody(const AlertSender& sender, const EventFeed::Batch& batch);
/// For `POST /api/v2/alerts`.
[[nodiscard]] std::string alertmanagerBody(const AlertSender& sender, std::span<const Alert> alerts);

}  // namespace switchyard
