#pragma once

#include <switchyard/gateway/attempts.h>
#include <switchyard/net/exchange.h>
#include <switchyard/net/transfer.h>

namespace switchyard::gateway {

/// Takes one request through its guard to an upstream, and the response back. It lives on its lane's thread, and what
/// is pending owns it.
class Relay : public std::enable_shared_from_this<Relay> {
public:
    /// A body that states a length up to this is read whole before anything is done with it. So a slow client holds no
    /// place, the request can be sent again, and a response that breaks off can still be answered for.
    static constexpr std::uint64_t largestHeldBody = 64 << 10;

    Relay(Lane& lane, std::shared_ptr<net::Exchange> exchange)
        : lane_{&lane}, table_{lane.table()}, exchange_{std::move(exchange)} {}

    Relay(const Relay&) = delete;
    Relay& operator=(const Relay&) = delete;
    /// One that is not over has been cut off by the end of its lane.
    ~Relay();

    void start();

private:
    class Waker;

    /// An upstream's response, of which the client has had nothing yet.
    struct Reply {
        int status = 0;
        std::string lines{};
        std::optional<std::uint64_t> length{};
        std::optional<FaultDetail> fault{};
        std::string body{};
        bool isWhole = false;
    };

    // relay.cpp: admission, attempts and endings.
    void gatherRequest();
    void admit();
    void advance();
    void send();
    [[nodiscard]] net::Outgoing outgoingTo(std::shared_ptr<const net::Origin> origin);
    void takeHead(std::error_code error);
    void gatherReply();
    void judgeReply();
    void loseUpstream(std::error_code error);
    void loseClient(std::error_code error);
    void answer(const net::Response& response);
    /// The exchange is to be ended right after.
    void end(int status);

    // relay_report.cpp: what operators are told.
    void log(int status, std::string_view error) const;
    void reportUnreachable() const;
    [[nodiscard]] std::string describeError() const;

    // relay_streams.cpp: bodies that pass piece by piece.
    void beginUpload();
    void readUpload();
    void takeUpload(std::string_view piece);
    void passOnReply();
    void readDownload();
    void takeDownload(std::string_view piece);
    void renewDeadline();

    /// A callback that calls the step, unless the request is over by then.
    template <class Step>
    [[nodiscard]] auto unlessOver(Step step) {
        return [self = shared_from_this(), step](auto... arguments) {
            if (!self->isOver_) {
                step(*self, arguments...);
            }
        };
    }

    Lane* lane_;
    std::shared_ptr<const PathTable> table_;
    std::shared_ptr<net::Exchange> exchange_;
    TimePoint startedAt_ = std::chrono::steady_clock::now();
    Visit visit_;
    const Path* path_ = nullptr;
    std::optional<std::uint64_t> requestLength_;
    std::string requestBody_;
    bool streamsRequest_ = false;

    std::shared_ptr<detail::Sleeper> waker_;
    std::unique_ptr<Attempts> attempts_;
    bool isAsleep_ = false;
    std::unique_ptr<net::Timer> probePatience_;
    std::shared_ptr<net::Transfer> transfer_;
    /// How long the upstream may keep the present attempt waiting at a time.
    Duration patience_{};
    /// Its status is zero while there is none. A failure is kept until another attempt begins.
    Reply reply_;
    std::error_code error_;
    std::uint64_t received_ = 0;
    std::uint64_t sent_ = 0;

    /// A WebSocket or an event stream, which may go on for ever.
    bool isEndless_ = false;

    bool awaitsUpload_ = false;
    bool isDownloading_ = false;
    bool awaitsDownload_ = false;
    bool hasResponded_ = false;
    bool isOver_ = false;
};

}  // namespace switchyard::gateway
