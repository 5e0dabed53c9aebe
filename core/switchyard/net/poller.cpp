#include <switchyard/net/poller.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>

#include <span>

#include <sys/epoll.h>

namespace switchyard::net {

struct Poller::Epoll {
    boost::asio::posix::basic_stream_descriptor<boost::asio::io_context::executor_type> descriptor;
    std::array<epoll_event, 256> events{};
};

Poller::Poller(boost::asio::io_context& context) : epoll_{new Epoll{{context, epoll_create1(EPOLL_CLOEXEC)}}} {}

Poller::~Poller() = default;

void Poller::abandonAll() {
    for (const Socket& socket : sockets_) {
        if (socket.waiter != nullptr) {
            socket.waiter->abandon();
        }
    }
}

bool Poller::add(int descriptor) {
    sockets_.resize(std::max(sockets_.size(), static_cast<std::size_t>(descriptor) + 1));
    (*this)[descriptor] = {.generation = (*this)[descriptor].generation + 1};
    if (!std::exchange(isAwaiting_, true)) {
        awaitEvents();
    }
    epoll_event wanted{.events = EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLPRI | EPOLLET,
                       .data = {.u64 = (std::uint64_t{(*this)[descriptor].generation} << 32U) |
                                       static_cast<std::uint32_t>(descriptor)}};
    return epoll_ctl(epoll_->descriptor.native_handle(), EPOLL_CTL_ADD, descriptor, &wanted) == 0;
}

void Poller::schedule(int descriptor) {
    if (!std::exchange((*this)[descriptor].isDue, true)) {
        due_.push_back(descriptor);
        workSoon();
    }
}

void Poller::workSoon() {
    if (!std::exchange(willWork_, true)) {
        boost::asio::post(epoll_->descriptor.get_executor(), [this] { work(); });
    }
}

void Poller::awaitEvents() {
    epoll_->descriptor.async_wait(boost::asio::posix::descriptor_base::wait_read,
                                  [this](boost::system::error_code /*error*/) {
                                      const bool isPosted = std::exchange(willWork_, true);
                                      takeEvents();
                                      if (!isPosted) {
                                          work();
                                      }
                                      awaitEvents();
                                  });
}

void Poller::takeEvents() {
    const int count = epoll_wait(epoll_->descriptor.native_handle(), epoll_->events.data(),
                                 static_cast<int>(epoll_->events.size()), 0);
    for (const epoll_event& event : std::span{epoll_->events}.first(static_cast<std::size_t>(std::max(count, 0)))) {
        const auto descriptor = static_cast<int>(event.data.u64 & UINT32_MAX);
        Socket& socket = (*this)[descriptor];
        if (socket.generation != event.data.u64 >> 32U) {
            continue;
        }
        socket.isBroken = socket.isBroken || (event.events & (EPOLLERR | EPOLLHUP)) != 0;
        socket.hasEnded = socket.hasEnded || socket.isBroken || (event.events & EPOLLRDHUP) != 0;
        socket.hasMark = socket.hasMark || socket.hasEnded || (event.events & EPOLLPRI) != 0;
        socket.isReadable = socket.isReadable || socket.hasMark || (event.events & EPOLLIN) != 0;
        socket.isWritable = socket.isWritable || socket.isBroken || (event.events & EPOLLOUT) != 0;
        if (socket.waiter != nullptr) {
            schedule(descriptor);
        }
    }
}

// Two rounds are a read and the write that it leads to. More would let one fast stream keep the loop to itself.
void Poller::work() {
    for (int rounds = 0; rounds < 2 && !due_.empty(); ++rounds) {
        round_.swap(due_);
        for (const int descriptor : round_) {
            Socket& socket = (*this)[descriptor];
            socket.isDue = false;
            if (socket.waiter != nullptr) {
                socket.waiter->attempt();
            }
        }
        for (const int descriptor : round_) {
            for (bool goesOn = true; goesOn && (*this)[descriptor].waiter != nullptr;) {
                try {
                    goesOn = (*this)[descriptor].waiter->finishOne();
                    // NOLINTNEXTLINE(bugprone-empty-catch): it costs one connection, not the host
                } catch (const std::exception&) {
                }
            }
        }
        round_.clear();
    }
    willWork_ = false;
    if (!due_.empty()) {
        workSoon();
    }
}

}  // namespace switchyard::net
