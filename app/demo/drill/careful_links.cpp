#include "links.h"

#include "../pages.h"

#include <random>

// The storefront as a careful team would write it without Switchyard. Its timeouts, attempts and back-off are the same
// as in the guarded one.
namespace switchyard::drill {
namespace {

using namespace std::chrono_literals;

class CarefulClient {
public:
    /// Machines take turns, so a retry goes to another.
    bool send(const std::vector<std::string>& machines, const net::Head& page, Duration timeout,
              bool idempotent = true) {
        constexpr int attempts = 3;
        static thread_local std::minstd_rand engine{std::random_device{}()};
        const std::size_t first = turn_++;
        for (std::size_t attempt = 0;; ++attempt) {
            const net::Reply reply = client_.fetch({.method = idempotent ? "GET" : "POST",
                                                    .url = machines[(first + attempt) % machines.size()] + page.target,
                                                    .headers = {{"x-key", keyOf(page)}},
                                                    .deadline = std::chrono::steady_clock::now() + timeout});
            const bool succeeded = reply && reply->status == 200;
            const bool mayRepeat = idempotent || (!reply && reply.error() == std::errc::connection_refused);
            if (succeeded || !mayRepeat || attempt + 1 == attempts) {
                return succeeded;
            }
            std::this_thread::sleep_for(50ms * (1 << attempt) * std::uniform_real_distribution{}(engine));
        }
    }

private:
    net::EventLoop loop_{"careful"};
    net::HttpClient client_{loop_};
    std::atomic<std::size_t> turn_ = 0;
};

class PlainCache {
public:
    bool get(const std::string& key, const std::function<bool()>& load) {
        std::unique_lock lock{mutex_};
        if (std::chrono::steady_clock::now() < freshUntil_[key]) {
            return true;
        }
        lock.unlock();
        if (!load()) {
            return false;
        }
        lock.lock();
        freshUntil_[key] = std::chrono::steady_clock::now() + 10s;
        return true;
    }

private:
    std::mutex mutex_;
    ByName<TimePoint> freshUntil_;
};

}  // namespace

ByName<Link> carefulLinks(const Urls& urls) {
    const auto client = std::make_shared<CarefulClient>();
    const auto to = [client](const std::vector<std::string>& machines, Duration timeout,
                             bool idempotent = true) -> Link {
        return [=](const net::Head& page) { return client->send(machines, page, timeout, idempotent); };
    };
    const Link database = to({urls.at("database")}, 1s);
    const auto details = [database, cache = std::make_shared<PlainCache>()](const net::Head& page) {
        return cache->get(keyOf(page), [&] { return database(page); });
    };
    const std::vector production{urls.at("payments-1"), urls.at("payments-2"), urls.at("payments-3")};
    const auto released = std::make_shared<std::atomic<bool>>();
    const auto pay = [released, stable = to(production, 300ms, false),
                      grey = to({urls.at("grey")}, 300ms, false)](const net::Head& page) {
        const bool isOnGrey =
            *released && demo::clientOf(page) != "vip" && std::hash<std::string>{}(keyOf(page)) % 100 < greyPercent;
        return (isOnGrey ? grey : stable)(page);
    };
    return {{"/product", to({urls.at("inventory")}, 300ms)},
            {"/details", details},
            {"/search", database},
            {"/reviews", database},
            {"/checkout", database},
            {"/quote", to(production, 300ms)},
            {"/pay", pay},
            {"/cancel", to({urls.at("warehouse")}, 300ms)},
            {"/release", [released](const net::Head& /*page*/) { return *released = true; }}};
}

}  // namespace switchyard::drill
