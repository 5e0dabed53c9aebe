#pragma once

#include <switchyard/gateway/path_table.h>
#include <switchyard/net/connection_pool.h>

#include <mutex>

namespace switchyard::gateway {

/// One thread of the gateway, and what its requests share. They share nothing with those of another but the guards.
class Lane {
public:
    /// Takes tasks from any thread, and drops them once the lane has stopped.
    class Mailbox {
    public:
        explicit Mailbox(net::EventLoop& loop) : loop_{&loop} {}
        void post(Task task);
        void close();

    private:
        std::mutex mutex_;
        net::EventLoop* loop_;
    };

    Lane(std::shared_ptr<const PathTable> table, std::shared_ptr<net::TlsContext> upstreamTls);
    Lane(const Lane&) = delete;
    Lane& operator=(const Lane&) = delete;
    ~Lane() { stop(); }

    // These three are for any other thread.
    [[nodiscard]] net::EventLoop& loop() noexcept { return loop_; }
    /// Requests that have begun go on by the table that they had.
    void publish(std::shared_ptr<const PathTable> table);
    void stop();

    [[nodiscard]] const std::shared_ptr<const PathTable>& table() const noexcept { return table_; }
    [[nodiscard]] const std::shared_ptr<net::ConnectionPool>& connections() const noexcept { return connections_; }
    [[nodiscard]] const std::shared_ptr<Mailbox>& mailbox() const noexcept { return mailbox_; }
    /// Null if it is not an HTTP URL.
    [[nodiscard]] std::shared_ptr<const net::Origin> originOf(std::string_view url, std::string_view address);
    /// For use within one call.
    [[nodiscard]] std::vector<Attribute>& scratch() noexcept { return scratch_; }

private:
    net::EventLoop loop_{"yard-gateway"};
    std::shared_ptr<Mailbox> mailbox_ = std::make_shared<Mailbox>(loop_);
    std::shared_ptr<const PathTable> table_;
    std::shared_ptr<net::ConnectionPool> connections_;
    ByName<std::shared_ptr<const net::Origin>> origins_;
    std::string originKey_;
    std::vector<Attribute> scratch_;
};

}  // namespace switchyard::gateway
