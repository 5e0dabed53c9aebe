#pragma once

#include "shop.h"

#include <switchyard/net/http_client.h>
#include <switchyard/policy/route_policy.h>

#include <atomic>
#include <mutex>
#include <random>

namespace switchyard::demo {

/// Shoppers who arrive at random, whether or not earlier ones have been answered. Thread-safe.
/// The loop must be stopped before it is destroyed.
class LoadGenerator {
public:
    LoadGenerator(net::EventLoop& loop, const Shop& shop);

    /// In requests a second. Zero pauses.
    void setRate(int rate) { rate_ = rate; }
    /// Sends a crowd to the flash sale, on top of the rest.
    void setRush(bool rush) { rush_ = rush; }

    /// Its own count, by keys such as `product sent`, `product status=200`, `product reviews=fallback`,
    /// `checkout/vip paid-by=payments-grey`; and `unanswered`, the requests still out.
    [[nodiscard]] ByName<std::int64_t> counts() const;

private:
    void tick();
    void sendCheckout();
    void send(const std::vector<std::string>& instances, const std::string& page, const std::string& label,
              net::Headers headers = {});

    net::HttpClient client_;
    net::Timer timer_;
    std::vector<std::string> storefronts_;
    /// In a cluster the first is here four times, for an uneven load on the shared limit.
    std::vector<std::string> saleFronts_ = storefronts_;
    std::vector<std::string> checkouts_;
    std::vector<std::string> orders_;
    std::vector<std::string> shipping_;
    std::atomic<int> rate_ = 0;
    std::atomic<bool> rush_ = false;
    std::mt19937 engine_{std::random_device{}()};
    TimePoint next_ = std::chrono::steady_clock::now();
    ByName<int> waitingFor_;
    mutable std::mutex mutex_;
    ByName<std::int64_t> counts_{{"unanswered", 0}};
};

}  // namespace switchyard::demo
