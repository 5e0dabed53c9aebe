#include "serve.h"

#include "fault.h"

#include <switchyard/net/http_server.h>
#include <switchyard/net/url.h>

#include <unistd.h>

#include <print>

namespace switchyard::demo {
namespace {

net::Response answerWith(Fault fault, const Page& page, const net::Head& request) {
    using namespace std::chrono_literals;
    switch (fault) {
    case Fault::Hang:
        std::this_thread::sleep_for(3s);
        return {.status = 504};
    case Fault::Fail:
        return {.status = 500};
    case Fault::Reject:
        return {.status = 422};
    case Fault::Slow:
        std::this_thread::sleep_for(150ms);
        break;
    case Fault::None:
        break;
    }
    return page(request);
}

}  // namespace

void serve(const std::filesystem::path& configFile, std::uint16_t port, const Peers& peers) {
    const Config config = loadConfig(configFile);
    Service service{config};
    net::EventLoop loop{"shop"};
    net::HttpClient client{loop};
    const ByName<Page> pages = pagesOf(config.service, service, client, peers);
    const std::string signature = config.service == "payments" ? " paid-by=" + config.instance : "";

    Fault fault = Fault::None;
    const auto handle = [&](const std::shared_ptr<net::Exchange>& exchange) {
        const std::string& path = exchange->request().target;
        const auto page = pages.find(path);
        if (constexpr std::string_view prefix = "/fault/";
            path.starts_with(prefix) && exchange->request().method == "POST") {
            fault = parseEnum<Fault>(path.substr(prefix.size())).value_or(fault);
            exchange->respond({});
        } else if (path == "/healthz") {
            exchange->respond({});
        } else if (page == pages.end()) {
            exchange->respond({.status = 404});
        } else {
            // A thread for each request, as in the servers that an avalanche takes down.
            std::thread{[exchange, fault, page, &signature] {
                net::Response response = answerWith(fault, page->second, exchange->request());
                response.body += signature;
                exchange->respond(std::move(response));
            }}.detach();
        }
    };
    const net::HttpServer server{loop, {.port = port, .maxConnections = 900}, handle};
    std::println("{} {}", server.port(), net::parseUrl(service.agentUrl()).value_or(net::Url{}).port);
    std::fflush(stdout);
    while (true) {
        pause();
    }
}

}  // namespace switchyard::demo
