#include <switchyard/alerts/alerter.h>

#include <switchyard/base/text.h>

#include <future>

namespace switchyard {

Alerter::Alerter(Clock& clock, EventLog& events) : clock_{&clock}, events_{&events} {
    events.setTap(this, [this](const Event& event) {
        const TimePoint now = clock_->now();
        const std::scoped_lock lock{ledger_.mutex};
        ledger_.book.take(event, now);
        ledger_.feed.take(event, now);
    });
}

Alerter::~Alerter() {
    events_->setTap(this, {});
    if (loop_) {
        loop_->stop();
    }
}

void Alerter::configure(AlertSender sender, std::vector<Destination> destinations) {
    std::unique_lock lock{ledger_.mutex};
    // The first webhooks also hear of what happened while the service started.
    const std::uint64_t position = std::exchange(configured_, true) ? ledger_.feed.end() : 0;
    lock.unlock();
    if (!loop_ && destinations.empty()) {
        return;
    }
    if (!loop_) {
        loop_ = std::make_unique<net::EventLoop>("yard-alerts");
        timer_ = std::make_unique<net::Timer>(*loop_);
    }
    loop_->post([this, sender = std::move(sender), destinations = std::move(destinations), position] {
        sender_ = sender;
        adopt(destinations, position);
        tick();
    });
}

void Alerter::adopt(const std::vector<Destination>& destinations, std::uint64_t position) {
    for (Post& post : posts_) {
        post.until = std::min(post.until, clock_->now() + std::chrono::seconds{5});
    }
    for (const Destination& destination : destinations) {
        const auto known =
            std::ranges::find(posts_, destination, [](const Post& post) { return post.courier->destination(); });
        if (known == posts_.end()) {
            posts_.push_back({std::make_shared<Courier>(*loop_, *clock_, ledger_, destination, position)});
        } else {
            known->courier->redirect(destination);
            known->until = never;
        }
    }
}

void Alerter::tick() {
    timer_->start(std::chrono::milliseconds{onIdle_ ? 5 : 100}, [this] { tick(); });
    const TimePoint now = clock_->now();
    {
        const std::scoped_lock lock{ledger_.mutex};
        ledger_.book.advance(now, clock_->wallNow());
        ledger_.feed.advance(onIdle_ ? now + EventFeed::window : now);
    }
    std::vector<std::string> problems;
    for (const Post& post : posts_) {
        post.courier->work(sender_);
        if (std::string problem = post.courier->problem(); !problem.empty()) {
            problems.push_back(std::move(problem));
        }
    }
    std::erase_if(posts_, [now](const Post& post) { return post.until <= now; });
    if (problems.empty()) {
        events_->clear(AlarmKind::AlertsUndelivered, "alerts are delivered again");
    } else {
        events_->raise(AlarmKind::AlertsUndelivered, "alerts do not reach " + listSome(problems));
    }
    if (onIdle_ && std::ranges::none_of(posts_, [](const Post& post) { return post.courier->isBusy(); })) {
        std::exchange(onIdle_, {})();
    }
}

void Alerter::flush(TimePoint deadline) {
    if (!loop_) {
        return;
    }
    const auto idle = std::make_shared<std::promise<void>>();
    const std::future<void> flushed = idle->get_future();
    loop_->post([this, idle] {
        onIdle_ = [idle] { idle->set_value(); };
        tick();
    });
    flushed.wait_until(deadline);
}

}  // namespace switchyard
