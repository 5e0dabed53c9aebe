#include "cluster_script.h"

#include <switchyard/protocol/codec.h>
#include <switchyard/protocol/json_reading.h>

#include <format>
#include <print>

namespace switchyard::demo {
namespace {

/// What the scenes do. All that it prints was answered or counted.
class Cast {
public:
    Cast(Shop& shop, LoadGenerator& load, Backends& backends, net::HttpClient& client, std::string token)
        : shop_{&shop}, load_{&load}, backends_{&backends}, client_{&client}, token_{std::move(token)} {}

    void begin() { load_->setRush(true); }

    void degradeReviews() {
        countSale();
        change("PUT", "storefront-1", reviews);
    }

    void scaleOut() {
        shop_->grow("storefront", "3");
        showReviews();
    }

    void killLeader() {
        for (const auto& [index, url] : std::views::enumerate(backends_->etcdUrls())) {
            const net::Reply reply = send("POST", url + "/v3/maintenance/status", "{}", {});
            const json::value status = parseJson(reply && reply->status == 200 ? reply->body : "{}");
            const std::string leader = wire::textAt(status, "leader");
            if (!leader.empty() && leader == wire::textAt(wire::member(status, "header"), "member_id")) {
                killed_ = std::format("etcd-{}", index + 1);
            }
        }
        backends_->kill(killed_);
        change("DELETE", "storefront-2", reviews);
    }

    void killRedis() {
        showReviews();
        tellSale("with Redis");
        backends_->kill("redis");
    }

    void loseQuorum() {
        tellSale("without Redis");
        backends_->start("redis");
        backends_->kill(killed_ == "etcd-1" ? "etcd-2" : "etcd-1");
        change("PUT", "storefront-1", reviews);
        change("PUT", "storefront-1", reviews, R"(, "scope": "instance")");
        showReviews();
    }

    void mendEtcd() {
        tellSale("since Redis restarted");
        backends_->start("etcd");
    }

    void liftMask() {
        change("PUT", "storefront-1", reviews);
        change("DELETE", "storefront-1", reviews, R"(, "scope": "instance")");
        change("DELETE", "storefront-1", reviews);
        shop_->kill("storefront-3");
    }

    void releaseGrey() {
        shop_->inject("payments-grey", Fault::Reject);
        change("PUT", "checkout-1", everyone,
               R"(, "weights": {"grey": 50, "production": 50}, "withdraw_when_worse": true)");
    }

    void showWithdrawal() {
        const net::Reply reply =
            send("GET", shop_->instance("checkout-2").agentUrl() + "/v1/audit?limit=1", {}, token_);
        for (const ChangeRecord& record :
             decodeAudit(reply && reply->status == 200 ? reply->body : R"({"changes": []})")) {
            std::println("  checkout's last change, by {}: {}", record.author, record.reason);
        }
        change("DELETE", "checkout-2", everyone);
        calm();
    }

    void calm() {
        load_->setRush(false);
        shop_->inject("payments-grey", Fault::None);
        backends_->start("etcd");
        backends_->start("redis");
    }

private:
    static constexpr std::string_view reviews = "degrade/product/reviews";
    static constexpr std::string_view everyone = "route/payments/everyone";

    net::Reply send(const char* method, std::string url, std::string body, const std::string& token) const {
        net::Request request{.method = method,
                             .url = std::move(url),
                             .body = std::move(body),
                             .deadline = std::chrono::steady_clock::now() + std::chrono::seconds{8}};
        if (!token.empty()) {
            request.headers.emplace_back("Authorization", "Bearer " + token);
        }
        return client_->fetch(std::move(request));
    }

    void change(const char* method, const char* instance, std::string_view what, std::string_view fields = {}) const {
        const net::Reply reply =
            send(method, std::format("{}/v1/overrides/{}", shop_->instance(instance).agentUrl(), what),
                 std::format(R"({{"reason": "the demo's story"{}}})", fields), token_);
        std::string answer = reply ? "" : reply.error().message();
        if (reply && reply->status == 200) {
            const Receipt receipt = decodeReceipt(reply->body);
            answer =
                std::format("stored for the {}{}", nameOf(receipt.scope), receipt.masked ? ", but masked here" : "");
        } else if (reply) {
            answer = decodeProblem(reply->body).detail;
        }
        std::println("  {} {} on {}: {}", method, what, instance, answer);
    }

    void showReviews() const {
        std::print("  Product pages:");
        for (const Instance& instance : shop_->instances()) {
            if (instance.service == "storefront" && instance.process) {
                const net::Reply page = send("GET", instance.url() + "/product", {}, {});
                std::print(" {} {} reviews.", instance.name,
                           page && page->body.contains("reviews=live") ? "has" : "has no");
            }
        }
        std::println();
    }

    /// Returns the requests a second since the last count: those sent, and those admitted.
    std::pair<double, double> countSale() {
        ByName<std::int64_t> now = load_->counts();
        const TimePoint since = std::exchange(countedAt_, std::chrono::steady_clock::now());
        const auto perSecond = [&](const char* key) {
            return static_cast<double>(now[key] - counted_[key]) /
                   std::chrono::duration<double>{countedAt_ - since}.count();
        };
        const std::pair rates{perSecond("flash-sale sent"), perSecond("flash-sale status=200")};
        counted_ = std::move(now);
        return rates;
    }

    void tellSale(std::string_view when) {
        const auto [sent, admitted] = countSale();
        std::println("  The sale admitted {:.1f} of {:.0f} requests a second {}.", admitted, sent, when);
    }

    Shop* shop_;
    LoadGenerator* load_;
    Backends* backends_;
    net::HttpClient* client_;
    std::string token_;
    std::string killed_;
    ByName<std::int64_t> counted_;
    TimePoint countedAt_;
};

}  // namespace

Script clusterScript(Shop& shop, LoadGenerator& load, Backends& backends, net::HttpClient& client, std::string token) {
    const auto cast = std::make_shared<Cast>(shop, load, backends, client, std::move(token));
    const auto play = [&cast](auto part) { return std::bind_front(part, cast); };
    return {
        {{0,
          "The console is given one agent, and finds the rest in etcd. A crowd rushes the flash sale, four in five at "
          "storefront-1. Its limit of 25 a second is for the whole service.",
          play(&Cast::begin)},
         {4, "An operator degrades reviews, through one storefront.", play(&Cast::degradeReviews)},
         {8, "A third storefront starts. Its first page already has no reviews.", play(&Cast::scaleOut)},
         {12, "etcd's leader is killed, and reviews are restored at that moment.", play(&Cast::killLeader)},
         {17, "Redis is killed. Each storefront falls back to its share of the limit.", play(&Cast::killRedis)},
         {23, "Redis restarts, and etcd loses its quorum. The service cannot be changed, but an instance can.",
          play(&Cast::loseQuorum)},
         {31, "etcd's members come back.", play(&Cast::mendEtcd)},
         {38,
          "The instance's own override masks the service's until it is lifted. The third storefront is killed, and "
          "will depart when its lease runs out.",
          play(&Cast::liftMask)},
         {41, "Half of the payments go to grey, which rejects them. One checkout's verdict will withdraw it for both.",
          play(&Cast::releaseGrey)},
         {52, "The audit trail says what became of it. Grey is mended.", play(&Cast::showWithdrawal)}},
        play(&Cast::calm)};
}

}  // namespace switchyard::demo
