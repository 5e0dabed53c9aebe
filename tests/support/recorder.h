#pragma once

#include <switchyard/net/http_server.h>

#include <QString>

#include <atomic>
#include <mutex>

namespace switchyard::test {

/// An HTTP server on loopback that notes each request.
class Recorder {
public:
    Recorder() = default;
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder() { loop_.stop(); }

    [[nodiscard]] std::string url() const { return "http://127.0.0.1:" + std::to_string(server_.port()); }
    /// A line for each: the status it was given, the path, the Authorization header and the body.
    [[nodiscard]] QString log() const {
        const std::scoped_lock lock{mutex_};
        return QString::fromStdString(log_);
    }

    std::atomic<int> status = 200;

private:
    void take(const std::shared_ptr<net::Exchange>& exchange) {
        exchange->readAll(1 << 24, [this, exchange](const std::string& body) {
            const net::Head& head = exchange->request();
            const int answer = status;
            const std::scoped_lock lock{mutex_};
            log_.append(std::to_string(answer) + " " + head.target + " ")
                .append(net::headerValue(head.headers, "Authorization"))
                .append(" " + body + "\n");
            exchange->respond({.status = answer});
        });
    }

    mutable std::mutex mutex_;
    std::string log_;
    net::EventLoop loop_{"recorder"};
    net::HttpServer server_{loop_, {}, [this](const auto& exchange) { take(exchange); }};
};

}  // namespace switchyard::test
