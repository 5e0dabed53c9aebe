#pragma once

#include <switchyard/alerts/courier.h>
#include <switchyard/base/event_log.h>

namespace switchyard {

/// Tells webhooks and Alertmanagers what happens, from a thread of its own that starts with the first of them.
/// Its methods are called one at a time.
class Alerter {
public:
    /// It takes note of every event from here on. The clock and the log must outlive it.
    Alerter(Clock& clock, EventLog& events);
    Alerter(const Alerter&) = delete;
    Alerter& operator=(const Alerter&) = delete;
    ~Alerter();

    /// A destination that stays keeps its queue. One that goes is served a little longer, to hear of its own removal.
    void configure(AlertSender sender, std::vector<Destination> destinations);
    /// Sends what is queued, and waits for that until the deadline.
    void flush(TimePoint deadline);

private:
    struct Post {
        std::shared_ptr<Courier> courier;
        TimePoint until = never;
    };

    void adopt(const std::vector<Destination>& destinations, std::uint64_t position);
    void tick();

    Clock* clock_;
    EventLog* events_;
    AlertLedger ledger_;
    bool configured_ = false;
    std::unique_ptr<net::EventLoop> loop_;

    // Used on the loop's thread only.
    std::unique_ptr<net::Timer> timer_;
    AlertSender sender_;
    std::vector<Post> posts_;
    Task onIdle_;
};

}  // namespace switchyard
