#pragma once

#include <switchyard/net/http_server.h>

#include <atomic>
#include <list>

namespace switchyard::net {

class ServerConnection;

/// What the connections of one loop share. Apart from its atomics, it is used on that loop only.
struct ServerLane {
    EventLoop* loop;
    ServerOptions options;
    HttpServer::Handler handler;
    /// Of all the server's loops.
    std::shared_ptr<std::atomic<std::size_t>> connections;
    /// Those that wait for a request, the longest first.
    std::list<std::weak_ptr<ServerConnection>> idle{};
    std::uint64_t tlsVersion = 0;
    std::atomic<bool> draining{false};
};

/// A client's connection, which is each of its exchanges in turn. What is pending on it owns it.
class ServerConnection final : public Exchange, public std::enable_shared_from_this<ServerConnection> {
public:
    ServerConnection(std::shared_ptr<ServerLane> lane, std::unique_ptr<Stream> stream);
    ServerConnection(const ServerConnection&) = delete;
    ServerConnection& operator=(const ServerConnection&) = delete;
    ~ServerConnection() override { leave(); }

    void start();
    /// The server has begun to drain.
    void hurry();

    [[nodiscard]] const Head& request() const override { return reader_.head(); }
    [[nodiscard]] std::optional<std::uint64_t> bodyLength() const override;
    [[nodiscard]] const std::string& peer() const override { return stream_->peer(); }
    [[nodiscard]] bool hasClientCertificate() const override;
    [[nodiscard]] bool awaitsInvitation() const override { return mustInvite_; }
    void readSome(HttpReader::OnBody onBody) override;
    void readAll(std::size_t limit, std::function<void(std::string)> onBody) override;
    void watch(Task onGone) override;
    void respond(Response response) override;
    void beginResponse(int status, std::string_view lines, std::optional<std::uint64_t> length) override;
    void write(std::string_view piece, Done done) override;
    void endResponse(std::string_view lastPiece) override;
    void abort() override;

private:
    [[nodiscard]] const ServerOptions& options() const noexcept { return lane_->options; }
    [[nodiscard]] Duration patience() const;
    void beginIdling(TimePoint now);
    void endIdling();
    void leave();
    bool evictLongestIdle();

    void awaitRequest(Duration longest);
    void awaitFirstByte();
    void readRequest();
    void takeRequest(std::error_code error);
    void gather(std::size_t limit, std::string body, std::function<void(std::string)> onBody);

    void refuseUnreadable(std::error_code error);
    void refuse(int status, const std::string& detail);

    void writeAhead(std::string_view bytes);
    void flush(std::string_view bytes, Done done);
    void awaitNextPiece();
    void afterResponse();

    std::shared_ptr<ServerLane> lane_;
    std::unique_ptr<Stream> stream_;
    std::size_t place_;
    HttpReader reader_{*stream_};
    Watchdog reading_;
    Watchdog writing_;
    std::uint64_t tlsVersion_ = lane_->tlsVersion;
    /// Its entry among the idle ones, which it keeps in a list of its own meanwhile.
    std::list<std::weak_ptr<ServerConnection>> parked_{1};
    std::list<std::weak_ptr<ServerConnection>>::iterator entry_ = parked_.begin();
    TimePoint idleSince_{};
    bool isCounted_ = true;
    bool isShakingHands_ = true;
    bool isSilent_ = false;
    bool timedOut_ = false;
    bool closing_ = false;

    // Of the present exchange.
    Duration uploadSlack_{};
    bool mustInvite_ = false;
    bool isTunnel_ = false;
    bool hasBody_ = true;
    bool isWriting_ = false;
    /// The client ended its sending after the response had begun.
    bool mayBeGone_ = false;
    /// Empty until the response begins.
    std::optional<Framing> framing_;
    /// Of the next response, by `watch`.
    std::size_t bytesSentAhead_ = 0;
    std::string output_;
    /// What waits for `writeAhead`, whose callback owns it.
    std::weak_ptr<Task> afterWriteAhead_;
};

}  // namespace switchyard::net
