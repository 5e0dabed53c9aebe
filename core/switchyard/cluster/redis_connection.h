#pragma once

#include <switchyard/net/stream.h>
#include <switchyard/net/url.h>

#include <expected>

struct redisReader;  // NOLINT(readability-identifier-naming): hiredis's

namespace switchyard::redis {

using Command = std::vector<std::string>;

struct Reply {
    std::string text{};
    /// Of an array.
    std::vector<std::int64_t> numbers{};
};

/// With the port filled in, and the database as its target's rest.
[[nodiscard]] net::Url serverOf(const RedisConfig& config);

/// hiredis's formatter and parser over our own socket, since its own has no TLS and can raise SIGPIPE. Used on the loop
/// only, through a shared pointer. After any failure, an error from Redis too, it is closed for good.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    using OnReplies = std::function<void(std::expected<std::vector<Reply>, std::string>)>;

    /// Plain if `tls` is null.
    Connection(net::EventLoop& loop, net::Url server, std::shared_ptr<net::TlsContext> tls);

    /// Sends them all at once, connecting first if need be. One batch at a time.
    void ask(const std::vector<Command>& commands, Duration timeout, OnReplies onReplies);

private:
    void send();
    void receive();
    /// Returns what is wrong, if anything is.
    [[nodiscard]] std::string parse(std::size_t size);
    void finish(const std::string& problem);

    net::Url server_;
    net::Stream stream_;
    net::Timer patience_;
    bool connected_ = false;
    std::unique_ptr<redisReader, void (*)(redisReader*)> reader_;
    std::string output_;
    std::array<char, 4096> input_{};
    std::size_t awaited_ = 0;
    std::vector<Reply> replies_;
    OnReplies onReplies_;
};

}  // namespace switchyard::redis
