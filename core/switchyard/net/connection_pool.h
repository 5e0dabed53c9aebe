#pragma once

#include <switchyard/net/http_reader.h>
#include <switchyard/net/url.h>

#include <unordered_map>

namespace switchyard::net {

/// Where connections lead.
struct Origin {
    /// The address, if given, is connected to in place of the URL's host.
    Origin(Url whole, std::string numeric);

    Url url;
    std::string address;
    /// The same for origins that can share connections.
    std::string key;
};

/// A client's connection.
struct Link {
    Link(EventLoop& loop, std::unique_ptr<Stream> opened);

    /// Fails whatever is pending with the first cause given.
    void close(std::error_code cause = std::make_error_code(std::errc::operation_canceled));

    std::unique_ptr<Stream> stream;
    HttpReader reader{*stream};
    /// Closes it as timed out.
    Watchdog watchdog;
    std::error_code closedFor;
    TimePoint madeAt = std::chrono::steady_clock::now();
    TimePoint idleSince{};
};

/// Idle connections, by where they lead. One that its server closes or writes to is dropped at once.
/// Used on the loop's thread only.
class ConnectionPool {
public:
    /// A connection is not used past this age, so that its name is resolved again.
    static constexpr std::chrono::minutes lifetime{1};
    /// A server may close an idle connection just as a request leaves. One that cannot be sent again does not risk that
    /// on a connection which has been idle for longer.
    static constexpr std::chrono::seconds surelyOpen{1};

    /// Without `tls`, `https` trusts the system's authorities.
    ConnectionPool(EventLoop& loop, std::shared_ptr<TlsContext> tls) : loop_{&loop}, tls_{std::move(tls)} {}
    ConnectionPool(const ConnectionPool&) = delete;
    ConnectionPool& operator=(const ConnectionPool&) = delete;
    ~ConnectionPool();

    [[nodiscard]] EventLoop& loop() const noexcept { return *loop_; }

    /// To be connected.
    [[nodiscard]] std::shared_ptr<Link> makeLink(const Origin& origin);
    /// Null if there is none.
    [[nodiscard]] std::shared_ptr<Link> take(const Origin& origin, bool canResend);
    void keep(const Origin& origin, const std::shared_ptr<Link>& link);

private:
    EventLoop* loop_;
    std::shared_ptr<TlsContext> tls_;
    /// Each is owned by the read that watches it.
    std::unordered_map<std::string, std::vector<std::weak_ptr<Link>>> idle_;
    TimePoint tidiedAt_{};
};

}  // namespace switchyard::net
