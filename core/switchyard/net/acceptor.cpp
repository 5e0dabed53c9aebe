#include <switchyard/net/acceptor.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>

#include <format>

namespace switchyard::net {

namespace asio = boost::asio;
using Tcp = asio::ip::tcp;
using AsioError = boost::system::error_code;

namespace {

std::string textOf(const asio::ip::address& address) {
    return address.is_v6() && address.to_v6().is_v4_mapped()
               ? asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6()).to_string()
               : address.to_string();
}

}  // namespace

struct Acceptor::State : std::enable_shared_from_this<State> {
    explicit State(std::vector<Taker> all)
        : takers{std::move(all)}, acceptor{takers.front().loop->context()}, pause{*takers.front().loop} {}

    Task resume() {
        return [weak = weak_from_this()] {
            if (const auto self = weak.lock()) {
                self->acceptAll();
            }
        };
    }

    /// Returns false, with `errno` set, if there is none.
    bool acceptOne() {
        Tcp::endpoint from;
        auto size = static_cast<socklen_t>(from.capacity());
        const int descriptor = ::accept4(acceptor.native_handle(), from.data(), &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (descriptor < 0) {
            return errno == ECONNABORTED;
        }
        try {
            const Taker& taker = takers[turn++ % takers.size()];
            auto stream = std::make_unique<Stream>(*taker.loop, descriptor, textOf(from.address()));
            asio::post(taker.loop->context(),
                       [take = taker.take, stream = std::move(stream)]() mutable { take(std::move(stream)); });
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): lose this connection, keep accepting
        }
        return true;
    }

    void acceptAll() {
        if (!acceptor.is_open()) {
            return;
        }
        // A flood must not keep this loop from the connections that it has.
        for (int count = 0; acceptOne(); ++count) {
            if (count == 64) {
                takers.front().loop->post(resume());
                return;
            }
        }
        if (errno == EAGAIN) {
            acceptor.async_wait(Tcp::acceptor::wait_read, [next = resume()](AsioError /*error*/) { next(); });
        } else {
            // Out of descriptors, most likely: retrying at once would spin.
            pause.start(std::chrono::milliseconds{50}, resume());
        }
    }

    std::vector<Taker> takers;
    std::size_t turn = 0;
    Tcp::acceptor acceptor;

    Timer pause;
};

Acceptor::Acceptor(const std::string& host, std::uint16_t port, std::vector<Taker> takers)
    : state_{std::make_shared<State>(std::move(takers))} {
    Tcp::acceptor& acceptor = state_->acceptor;
    try {
        const Tcp::endpoint endpoint{asio::ip::make_address(host == "localhost" ? "127.0.0.1" : host), port};
        // Asio opens descriptors without close-on-exec, and a host's children must not inherit ours.
        const int descriptor = ::socket(endpoint.protocol().family(), SOCK_STREAM | SOCK_CLOEXEC, 0);
        if (descriptor < 0) {
            throw boost::system::system_error{errno, boost::system::system_category()};
        }
        acceptor.assign(endpoint.protocol(), descriptor);
        acceptor.set_option(Tcp::acceptor::reuse_address{true});
        // Its connections inherit this.
        acceptor.set_option(Tcp::no_delay{true});
        acceptor.non_blocking(true);
        acceptor.bind(endpoint);
        acceptor.listen();
        port_ = acceptor.local_endpoint().port();
    } catch (const boost::system::system_error& error) {
        throw ConfigError{std::format("cannot listen on {}:{}: {}", host, port, error.code().message())};
    }
    state_->takers.front().loop->post(state_->resume());
}

Acceptor::~Acceptor() = default;

void Acceptor::close() {
    for (int count = 0; count < SOMAXCONN && state_->acceptOne(); ++count) {
    }
    AsioError ignored;
    std::ignore = state_->acceptor.close(ignored);
}

}  // namespace switchyard::net
