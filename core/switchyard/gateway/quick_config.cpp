#include <switchyard/gateway/quick_config.h>

#include <switchyard/config/config_writer.h>
#include <switchyard/net/url.h>

namespace switchyard::gateway {
namespace {

// Instances with one name are changed together, so the gateways of different services must not share one.
std::string serviceBehind(const std::string& to) {
    const net::Url url = net::parseUrl(to).value_or(net::Url{.host = "localhost", .authority = {}, .target = {}});
    return url.host == "localhost" || parseIpAddress(url.host) ? "gateway-" + std::to_string(url.port) : url.host;
}

}  // namespace

std::string quickConfigOf(const QuickStart& start) {
    json::object config{{"service", start.service.empty() ? serviceBehind(start.to) : start.service}};
    if (start.agent == "off") {
        config["agent"] = "off";
    } else {
        json::object& agent = config["agent"].emplace_object();
        agent["listen"] = start.agent.empty() ? "127.0.0.1:7700" : start.agent;
        if (!start.stateDir.empty()) {
            agent["state_dir"] = start.stateDir;
        }
    }
    if (!start.caFile.empty()) {
        config["client"].emplace_object()["ca_file"] = start.caFile;
    }
    config["resources"].emplace_object()["upstream"] = {
        {"timeout", "30s"},
        {"bulkhead", {{"concurrency", 256}, {"queue", 1024}, {"max_wait", "1s"}}},
        {"breaker", json::object{}}};
    json::object& gateway = config["gateway"].emplace_object();
    gateway["listen"] = start.listen;
    if (!start.accessLog.empty()) {
        gateway["access_log"] = start.accessLog;
    }
    gateway["paths"].emplace_array().emplace_back(
        json::object{{"prefix", "/"}, {"resource", "upstream"}, {"to", start.to}});
    return toYaml(config);
}

}  // namespace switchyard::gateway
