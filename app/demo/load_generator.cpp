#include "load_generator.h"

#include <format>
#include <sstream>

namespace switchyard::demo {

LoadGenerator::LoadGenerator(net::EventLoop& loop, const Shop& shop)
    : client_{loop},
      timer_{loop},
      storefronts_{shop.urlsOf("storefront")},
      checkouts_{shop.urlsOf("checkout")},
      orders_{shop.urlsOf("orders")},
      shipping_{shop.urlsOf("shipping")} {
    saleFronts_.insert(saleFronts_.end(), shop.isClustered() ? 3 : 0, storefronts_.front());
    loop.post([this] { tick(); });
}

ByName<std::int64_t> LoadGenerator::counts() const {
    const std::scoped_lock lock{mutex_};
    return counts_;
}

void LoadGenerator::tick() {
    constexpr std::chrono::milliseconds period{10};

    const auto arrivals = [&](double share) {
        const double mean = share * rate_ * std::chrono::duration<double>{period}.count();
        return mean > 0 ? std::poisson_distribution{mean}(engine_) : 0;
    };
    const std::scoped_lock lock{mutex_};
    const auto sendAll = [&](double share, const std::vector<std::string>& instances, const char* page,
                             const char* client = nullptr) {
        for (int left = arrivals(share); left > 0; --left) {
            const std::string customer = std::format("customer-{}", engine_() % 5000);
            send(instances, page, page, {{"x-client", client != nullptr ? client : customer}});
        }
    };
    sendAll(0.3, storefronts_, "product");
    sendAll(0.1, shipping_, "track");
    sendAll(rush_ ? 0.9 : 0.1, saleFronts_, "flash-sale");
    sendAll(0.05, storefronts_, "search");
    sendAll(0.05, storefronts_, "login");
    sendAll(rush_ ? 0.2 : 0, storefronts_, "login", "sneaker-bot");
    sendAll(0.05, storefronts_, "cart");
    sendAll(0.05, orders_, "cancel");
    for (int left = arrivals(0.3); left > 0; --left) {
        sendCheckout();
    }
    next_ = std::max(next_ + period, std::chrono::steady_clock::now() - period * 10);
    timer_.start(next_, [this] { tick(); });
}

void LoadGenerator::sendCheckout() {
    const int merchant = std::uniform_int_distribution{0, 9999}(engine_);
    static constexpr std::array tiers{"staff", "vip", "vip", "basic", "basic", "trial", "plus", "plus", "plus", "plus"};
    const std::string tier = tiers.at(static_cast<std::size_t>(merchant) % tiers.size());
    send(checkouts_, "checkout", "checkout/" + tier,
         {{"x-merchant-id", std::to_string(merchant)}, {"x-tier", tier}, {"x-staff", tier == "staff" ? "1" : "0"}});
}

void LoadGenerator::send(const std::vector<std::string>& instances, const std::string& page, const std::string& label,
                         net::Headers headers) {
    // Bounded for each instance, so that one which is frozen does not hold up the rest.
    constexpr int mostWaiting = 200;
    const std::string& instance = instances[engine_() % instances.size()];
    int& waiting = waitingFor_[instance];
    if (waiting >= mostWaiting) {
        return;
    }
    ++waiting;
    ++counts_[page + " sent"];
    ++counts_["unanswered"];
    client_.send({.url = instance + "/" + page, .headers = std::move(headers)},
                 [this, page, label, &waiting](const net::Reply& reply) {
                     const std::scoped_lock lock{mutex_};
                     --waiting;
                     --counts_["unanswered"];
                     ++counts_[reply ? std::format("{} status={}", page, reply->status) : page + " unreachable"];
                     std::istringstream words{reply ? reply->body : ""};
                     for (std::string word; words >> word;) {
                         ++counts_[std::format("{} {}", label, word)];
                     }
                 });
}

}  // namespace switchyard::demo
