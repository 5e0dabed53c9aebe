#pragma once

#include <switchyard/alerts/destination.h>
#include <switchyard/alerts/ledger.h>
#include <switchyard/alerts/payloads.h>
#include <switchyard/base/clock.h>

namespace switchyard {

/// Keeps one destination up to date: one post at a time, tried again after growing pauses. Used on the loop's thread.
class Courier : public std::enable_shared_from_this<Courier> {
public:
    /// Well within the five minutes after which Alertmanager resolves an alert by default.
    static constexpr std::chrono::seconds refresh{30};

    /// A webhook starts at that position of the feed. The loop, the clock and the ledger must outlive it.
    Courier(net::EventLoop& loop, Clock& clock, AlertLedger& ledger, Destination destination, std::uint64_t position);

    [[nodiscard]] const Destination& destination() const noexcept { return destination_; }
    /// For the same URL, with other credentials or trust.
    void redirect(Destination destination);

    /// Posts what is new, unless a post is under way or it is too soon after a failure.
    void work(const AlertSender& sender);
    [[nodiscard]] bool isBusy() const noexcept { return busy_; }
    /// Empty unless several posts in a row have failed.
    [[nodiscard]] std::string problem() const;

private:
    void postEvents();
    void postAlerts();
    void post(std::string body, Task onTaken);
    void fail(std::string cause);

    net::EventLoop* loop_;
    Clock* clock_;
    AlertLedger* ledger_;
    Destination destination_;
    net::HttpClient client_;
    AlertSender sender_;

    /// In the feed, or the version of the book that has been sent.
    std::uint64_t position_;
    std::vector<Alert> unsent_;
    TimePoint refreshAt_{};
    bool busy_ = false;
    int failures_ = 0;
    std::string cause_;
    TimePoint retryAt_{};
};

}  // namespace switchyard
