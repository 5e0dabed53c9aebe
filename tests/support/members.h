#pragma once

#include "support/sample_service.h"
#include "support/servers.h"

namespace switchyard::test {

/// Instances of the sample service in one cluster, named `shop-1` and so on, which all know one token.
class Members {
public:
    static constexpr const char* token = "fleet-secret";

    Members(ClusterConfig config, int count) : cluster{std::move(config)} {
        for (int index = 0; index < count; ++index) {
            add();
        }
    }

    /// `prepare` may change its config before it starts.
    SampleService& add(const std::function<void(SampleService&)>& prepare = {},
                       std::shared_ptr<Clock> clock = makeSystemClock()) {
        qputenv("TEST_FLEET_TOKEN", token);
        const auto join = [&](SampleService& shop) {
            shop.config.cluster = cluster;
            shop.agent.tokens = {{.name = "ann", .role = Role::Operator, .env = "TEST_FLEET_TOKEN"}};
            shop.token = token;
            if (prepare) {
                prepare(shop);
            }
        };
        return *all.emplace_back(
            std::make_unique<SampleService>("shop-" + std::to_string(all.size() + 1), std::move(clock), join));
    }

    SampleService& operator[](std::size_t index) { return *all.at(index); }

    /// A digit for each that is running.
    [[nodiscard]] std::string degraded(const char* resource) const {
        std::string digits;
        for (const auto& shop : all) {
            if (shop->service) {
                digits += shop->service->guard(resource).degraded() ? '1' : '0';
            }
        }
        return digits;
    }

    ClusterConfig cluster;
    std::vector<std::unique_ptr<SampleService>> all;
};

/// Each as `name: message`.
inline QString alarmsOf(SampleService& shop) {
    const RestReply status = shop.get("/v1/status?history=0s");
    QStringList lines;
    while (!status.at("/alarms/" + std::to_string(lines.size())).isEmpty()) {
        const std::string alarm = "/alarms/" + std::to_string(lines.size());
        lines << status.at(alarm + "/name") + ": " + status.at(alarm + "/message");
    }
    return lines.join('\n');
}

}  // namespace switchyard::test
