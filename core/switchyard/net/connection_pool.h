#pragma once

#include <switchyard/net/http_reader.h>

#include <map>

namespace switchyard::net {

/// A client's connection.
struct Link {
    explicit Link(std::unique_ptr<Stream> opened) : stream{std::move(opened)} {}

    std::unique_ptr<Stream> stream;
    HttpReader reader{*stream};
    TimePoint madeAt = std::chrono::steady_clock::now();
    TimePoint idleSince{};
};

/// Idle connections, by where they lead. Used on the loop's thread only.
class ConnectionPool {
public:
    /// A connection is not used past this age, so that its name is resolved again.
    static constexpr std::chrono::minutes lifetime{1};
    /// A server may close an idle connection just as a request leaves. One that cannot be sent again does not risk that
    /// on a connection which has been idle for longer.
    static constexpr std::chrono::seconds surelyOpen{1};

    /// Null if there is none.
    [[nodiscard]] std::unique_ptr<Link> take(const std::string& origin, bool canResend);
    void keep(const std::string& origin, std::unique_ptr<Link> link);
    /// Returns whether any are left.
    bool dropOld();

private:
    std::map<std::string, std::vector<std::unique_ptr<Link>>> idle_;
};

}  // namespace switchyard::net
