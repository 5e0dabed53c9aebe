#pragma once

#include <switchyard/net/stream.h>

namespace switchyard::net {

class Acceptor {
public:
    struct Taker {
        EventLoop* loop;
        /// Runs on that loop.
        std::function<void(std::unique_ptr<Stream>)> take;
    };

    /// It listens on the first taker's loop, and gives connections to each in turn. May be made on any thread.
    /// Throws `ConfigError` if it cannot listen.
    Acceptor(const std::string& host, std::uint16_t port, std::vector<Taker> takers);
    Acceptor(const Acceptor&) = delete;
    Acceptor& operator=(const Acceptor&) = delete;
    ~Acceptor();

    /// Takes the connections that are waiting, and refuses later ones.
    void close();

    [[nodiscard]] std::uint16_t port() const noexcept { return port_; }

private:
    struct State;
    std::shared_ptr<State> state_;
    std::uint16_t port_ = 0;
};

}  // namespace switchyard::net
