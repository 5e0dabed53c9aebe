#pragma once

#pragma once

#include <switchyard/net/http_server.h>

#include <atomic>

namespace switchyard::test {

/// Answers `/echo` with the request's body, `/header/NAME` with that header, and anything else with `status`.
/// It never answers `/hang`, and refuses `/full` unread.
class Upstream {
public:
    explicit Upstream(const net::ServerOptions& options = {})
        : server_{loop_, options, [this](const auto& exchange) { take(exchange); }} {}
    Upstream(const Upstream&) = delete;
    Upstream& operator=(const Upstream&) = delete;
    ~Upstream() { loop_.stop(); }

    [[nodiscard]] std::uint16_t port() const { return server_.port(); }
    [[nodiscard]] std::string url() const { return "http://127.0.0.1:" + std::to_string(port()); }

    std::atomic<int> status = 200;
    std::atomic<int> requests = 0;
    /// How many of the next requests it reads, and then closes the connection on.
    std::atomic<int> drops = 0;

private:
    void take(const std::shared_ptr<net::Exchange>& exchange) {
        if (exchange->request().target == "/full") {
            exchange->respond({.status = 413});
            return;
        }
        exchange->readAll(1 << 26, [this, exchange](std::string body) {
            ++requests;
            const net::Head& head = exchange->request();
            if (drops > 0) {
                --drops;
            } else if (head.target == "/hang") {
                hanging_.push_back(exchange);
            } else if (head.target.starts_with("/header/")) {
                exchange->respond({.body = std::string{net::headerValue(head.headers, head.target.substr(8))}});
            } else {
                exchange->respond({.status = status, .body = head.target == "/echo" ? std::move(body) : "answer"});
            }
        });
    }

    net::EventLoop loop_{"upstream"};
    std::vector<std::shared_ptr<net::Exchange>> hanging_;
    net::HttpServer server_;
};

}  // namespace switchyard::test
