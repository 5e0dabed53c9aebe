#include <switchyard/net/http_server.h>

#include <switchyard/net/server_connection.h>

namespace switchyard::net {

HttpServer::HttpServer(const ServerOptions& options, const std::vector<std::pair<EventLoop*, Handler>>& handlers) {
    const auto connections = std::make_shared<std::atomic<std::size_t>>();
    std::vector<Acceptor::Taker> takers;
    takers.reserve(handlers.size());
    for (const auto& [loop, handler] : handlers) {
        const auto lane = lanes_.emplace_back(std::make_shared<ServerLane>(loop, options, handler, connections));
        takers.push_back({loop, [lane](std::unique_ptr<Stream> stream) {
                              std::make_shared<ServerConnection>(lane, std::move(stream))->start();
                          }});
    }
    acceptor_ = std::make_shared<Acceptor>(options.host, options.port, std::move(takers));
}

void HttpServer::configure(const ServerOptions& options) {
    for (const auto& lane : lanes_) {
        lane->loop->post([lane, options] {
            lane->tlsVersion += lane->options.tls == options.tls ? 0U : 1U;
            lane->options = options;
        });
    }
}

// By way of the acceptor's loop, so that each lane has been given its last connection by then.
void HttpServer::drain() {
    lanes_.front()->loop->post([lanes = lanes_, acceptor = std::weak_ptr{acceptor_}] {
        if (const auto listening = acceptor.lock()) {
            listening->close();
        }
        for (const auto& lane : lanes) {
            lane->loop->post([lane] {
                lane->draining = true;
                for (const std::weak_ptr<ServerConnection>& weak : lane->idle) {
                    if (const auto connection = weak.lock()) {
                        connection->hurry();
                    }
                }
            });
        }
    });
}

bool HttpServer::isDrained() const {
    return std::ranges::all_of(lanes_, [](const auto& lane) { return lane->draining.load(); }) &&
           *lanes_.front()->connections == 0;
}

}  // namespace switchyard::net
