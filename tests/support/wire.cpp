#include "support/wire.h"

#include "support/suite.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <unistd.h>

namespace switchyard::test {
namespace {

bool becomes(int descriptor, short ready, int millis) {
    pollfd wanted{descriptor, ready, 0};
    int count = -1;
    while (count < 0) {
        count = ::poll(&wanted, 1, millis);
    }
    return count > 0;
}

int socketAt(const char* host) {
    const int descriptor = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const sockaddr_in address{AF_INET, 0, {inet_addr(host)}, {}};
    if (::bind(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
        throw std::system_error{errno, std::generic_category(), "bind"};
    }
    return descriptor;
}

}  // namespace

Wire Wire::to(std::uint16_t port, const char* from) {
    Wire wire{socketAt(from)};
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
    if (::connect(wire.descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
        wire.close();
    }
    return wire;
}

Wire::Wire(int descriptor) : descriptor_{descriptor} {
    const int yes = 1;
    ::setsockopt(descriptor_, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
}

Wire::Wire(Wire&& other) noexcept
    : descriptor_{std::exchange(other.descriptor_, -1)}, input_{std::move(other.input_)} {}

Wire& Wire::operator=(Wire&& other) noexcept {
    close();
    descriptor_ = std::exchange(other.descriptor_, -1);
    input_ = std::move(other.input_);
    return *this;
}

void Wire::send(std::string_view bytes) const { ::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL); }

std::size_t Wire::flood(std::size_t most) const {
    const std::string block(1 << 16, 'x');
    std::size_t sent = 0;
    for (ssize_t size = 0; size >= 0 && sent < most && becomes(descriptor_, POLLOUT, 300);) {
        size = ::send(descriptor_, block.data(), std::min(block.size(), most - sent), MSG_NOSIGNAL | MSG_DONTWAIT);
        sent += static_cast<std::size_t>(std::max<ssize_t>(size, 0));
    }
    return sent;
}

void Wire::endSending() const { ::shutdown(descriptor_, SHUT_WR); }

void Wire::close() {
    if (isOpen()) {
        ::close(std::exchange(descriptor_, -1));
    }
}

bool Wire::receive() {
    if (isOpen() && !becomes(descriptor_, POLLIN, patience)) {
        throw std::runtime_error{"nothing more came after: " + input_.substr(0, 500)};
    }
    std::array<char, 1 << 16> piece{};
    const ssize_t size = ::recv(descriptor_, piece.data(), piece.size(), 0);
    wasReset_ = size < 0;
    input_.append(piece.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
    return size > 0;
}

std::string Wire::readUntil(std::string_view mark) {
    while (!input_.contains(mark) && receive()) {
    }
    const std::size_t place = input_.find(mark);
    return read(place == std::string::npos ? input_.size() : place + mark.size());
}

std::string Wire::read(std::size_t size) {
    while (input_.size() < size && receive()) {
    }
    std::string taken = input_.substr(0, size);
    input_.erase(0, size);
    return taken;
}

std::string Wire::readMessage() {
    constexpr std::string_view name = "Content-Length: ";
    const std::string head = readHead();
    const std::size_t place = head.find(name);
    return head + read(place == std::string::npos ? 0 : std::stoul(head.substr(place + name.size())));
}

Port::Port() : descriptor_{socketAt("127.0.0.1")} {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    ::listen(descriptor_, SOMAXCONN);
    ::getsockname(descriptor_, reinterpret_cast<sockaddr*>(&address), &size);
    number_ = ntohs(address.sin_port);
}

Port::~Port() { ::close(descriptor_); }

Wire Port::accept() const {
    if (!becomes(descriptor_, POLLIN, patience)) {
        throw std::runtime_error{"nobody connected"};
    }
    return Wire{::accept4(descriptor_, nullptr, nullptr, SOCK_CLOEXEC)};
}

bool Port::hasCaller() const { return becomes(descriptor_, POLLIN, 0); }

std::uint16_t portOf(const std::string& url) {
    return static_cast<std::uint16_t>(std::stoi(url.substr(url.rfind(':') + 1)));
}

}  // namespace switchyard::test
