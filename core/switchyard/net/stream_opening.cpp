#include <switchyard/net/stream.h>

#include <switchyard/net/lookup.h>

#include <boost/asio/ip/tcp.hpp>

namespace switchyard::net {

void Stream::handshake(std::shared_ptr<TlsContext> tls, Done done) {
    if (!loop_->poller().add(descriptor_)) {
        close();
    } else if (tls) {
        tls_.emplace(std::move(tls), descriptor_, std::string{});
    }
    beginWriting(Writing::Handshake, std::move(done));
}

void Stream::connect(const std::string& host, const std::string& address, std::uint16_t port, Done done) {
    const std::string& target = address.empty() ? host : address;
    boost::system::error_code notNumeric;
    std::ignore = boost::asio::ip::make_address(target, notNumeric);
    if (!notNumeric) {
        connectToAny({target}, port, host, std::move(done));
        return;
    }
    const auto waiting = std::make_shared<Done>(std::move(done));
    afterLookUp_ = waiting;
    lookUp(*loop_, host, [this, host, port, waiting](const Addresses& found) {
        if (const Done next = std::exchange(*waiting, nullptr); next && found) {
            connectToAny(*found, port, host, next);
        } else if (next) {
            next(found.error());
        }
    });
}

void Stream::connectToAny(std::vector<std::string> addresses, std::uint16_t port, const std::string& host, Done done) {
    const boost::asio::ip::tcp::endpoint first{boost::asio::ip::make_address(addresses.front()), port};
    addresses.erase(addresses.begin());
    Done next = [this, rest = std::move(addresses), port, host, done = std::move(done)](std::error_code error) {
        if (error && !rest.empty() && !isClosed_) {
            connectToAny(rest, port, host, done);
        } else if (error || !clientTls_) {
            done(error);
        } else {
            tls_.emplace(clientTls_, descriptor_, host);
            beginWriting(Writing::Handshake, done);
        }
    };
    closeSocket();
    descriptor_ = ::socket(first.protocol().family(), SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor_ < 0 ||
        (::connect(descriptor_, first.data(), static_cast<socklen_t>(first.size())) < 0 && errno != EINPROGRESS) ||
        !loop_->poller().add(descriptor_)) {
        const std::error_code error{errno, std::system_category()};
        closeSocket();
        loop_->post([next = std::move(next), error] { next(error); });
        return;
    }
    const int yes = 1;
    ::setsockopt(descriptor_, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
    loop_->poller()[descriptor_].isWritable = false;
    beginWriting(Writing::Connect, std::move(next));
}

}  // namespace switchyard::net
