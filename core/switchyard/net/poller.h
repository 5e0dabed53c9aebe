#pragma once

#include <switchyard/net/event_loop.h>

#include <vector>

namespace switchyard::net {

/// Tells a loop's streams when their sockets are ready. It is used on that loop only.
///
/// Asio's sockets try each read before they wait for it, which doubles the reads that a proxy makes. This remembers
/// that a socket has been emptied. It also does one kind of work for all ready sockets before the next kind, which
/// keeps that code in the processor's cache.
class Poller {
public:
    class Waiter {
    public:
        /// Does what it can on its socket, and runs no callback.
        virtual void attempt() = 0;
        /// Runs the callback of one thing that is done. Returns false if there is none.
        virtual bool finishOne() = 0;
        /// Drops its callbacks, and stops waiting.
        virtual void abandon() = 0;

    protected:
        Waiter() = default;
        virtual ~Waiter() = default;
    };

    /// Kept by descriptor, so that a stream with nothing pending can be destroyed on any thread.
    struct Socket {
        /// Set while anything is pending.
        Waiter* waiter = nullptr;
        /// A closed socket still raises events while a forked process holds it, and its number may have been reused.
        std::uint32_t generation = 0;
        /// The waiter clears these two on finding that they no longer hold.
        bool isReadable = false;
        bool isWritable = true;
        /// A read that does not fill its buffer may have stopped before the end of the stream, or before urgent data.
        bool hasMark = false;
        /// The peer sends no more.
        bool hasEnded = false;
        bool isBroken = false;
        bool isDue = false;
    };

    explicit Poller(boost::asio::io_context& context);
    Poller(const Poller&) = delete;
    Poller& operator=(const Poller&) = delete;
    ~Poller();

    /// Until the socket is closed. Returns false, with `errno` set, if the system refuses.
    [[nodiscard]] bool add(int descriptor);
    /// Valid until the next `add`.
    [[nodiscard]] Socket& operator[](int descriptor) noexcept { return sockets_[static_cast<std::size_t>(descriptor)]; }
    /// Its waiter attempts soon, though never from within this call.
    void schedule(int descriptor);
    /// Once the loop has stopped.
    void abandonAll();

private:
    struct Epoll;

    void awaitEvents();
    void takeEvents();
    void work();
    void workSoon();

    std::unique_ptr<Epoll> epoll_;
    std::vector<Socket> sockets_;
    std::vector<int> due_;
    std::vector<int> round_;
    bool isAwaiting_ = false;
    bool willWork_ = false;
};

}  // namespace switchyard::net
