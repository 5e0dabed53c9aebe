#include "parts.h"

#include "../fault.h"
#include "../pages.h"

#include <switchyard/net/http_server.h>

#include <condition_variable>
#include <deque>

namespace switchyard::drill {
namespace {

using demo::Fault;
using Request = std::shared_ptr<net::Exchange>;

/// A server as most are: a pool of threads behind a bounded queue. `isTaken` sees each request first, as it arrives.
[[noreturn]] void serveWith(int workers, std::uint16_t port, const std::function<bool(const Request&)>& isTaken,
                            const demo::Page& answer) {
    constexpr std::size_t longestQueue = 1024;
    std::mutex mutex;
    std::condition_variable arrived;
    std::deque<Request> queue;
    net::EventLoop loop{"drill"};
    const net::HttpServer server{loop, {.port = port, .maxConnections = 8 * longestQueue}, [&](const Request& request) {
                                     if (isTaken(request)) {
                                         return;
                                     }
                                     const std::scoped_lock lock{mutex};
                                     if (queue.size() == longestQueue) {
                                         request->respond({.status = 503});
                                     } else {
                                         queue.push_back(request);
                                         arrived.notify_one();
                                     }
                                 }};
    const auto serveOne = [&] {
        std::unique_lock lock{mutex};
        arrived.wait(lock, [&] { return !queue.empty(); });
        const Request request = std::move(queue.front());
        queue.pop_front();
        lock.unlock();
        request->respond(answer(request->request()));
    };
    std::vector<std::jthread> others;
    while (std::ssize(others) + 1 < workers) {
        others.emplace_back([&] {
            while (true) {
                serveOne();
            }
        });
    }
    std::println("{}", server.port());
    std::fflush(stdout);
    while (true) {
        serveOne();
    }
}

[[noreturn]] void serveStorefront(const Part& part, Journal& journal) {
    const ByName<Link> links = part.guarded ? guardedLinks(part.urls, part.folder, journal) : carefulLinks(part.urls);
    serveWith(
        64, part.port, [](const Request& /*request*/) { return false; },
        [&](const net::Head& page) -> net::Response {
            const auto link = links.find(page.target);
            if (link == links.end()) {
                return {.status = 404};
            }
            if (link->second(page)) {
                return {.body = "whole"};
            }
            // Only a product's page can do without what it asked for: it then says that stock is unknown.
            return page.target == "/product" ? net::Response{.body = "degraded"} : net::Response{.status = 503};
        });
}

[[noreturn]] void serveBackend(const Part& part, Journal& journal) {
    std::atomic<Fault> fault = Fault::None;
    const auto isTaken = [&](const Request& request) {
        const net::Head& head = request->request();
        constexpr std::string_view prefix = "/fault/";
        if (!head.target.starts_with(prefix)) {
            journal.note(head.target + " " + keyOf(head));
            return false;
        }
        fault = parseEnum<Fault>(head.target.substr(prefix.size())).value_or(Fault::None);
        fault.notify_all();
        request->respond({});
        return true;
    };
    serveWith(8, part.port, isTaken, [&](const net::Head& request) {
        fault.wait(Fault::Hang);
        demo::work(request.target == "/details" ? 60 : 20);
        return net::Response{.status = fault == Fault::Fail ? 500 : 200};
    });
}

}  // namespace

void servePart(const Part& part) {
    Journal journal{journalOf(part.folder, part.name)};
    if (part.name == "storefront") {
        serveStorefront(part, journal);
    }
    serveBackend(part, journal);
}

}  // namespace switchyard::drill
