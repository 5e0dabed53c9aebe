#pragma once

#include <switchyard/agent/status_source.h>
#include <switchyard/agent/tokens.h>
#include <switchyard/net/http_server.h>
#include <switchyard/net/url.h>

#include <list>

namespace switchyard {

[[nodiscard]] net::Response problemResponse(const Problem& problem);

/// Checks a request's token and answers it. Used on the loop's thread only; what it is given must outlive it.
class RestApi {
public:
    RestApi(net::EventLoop& loop, Tokens tokens, const StatusSource& source, Control& control)
        : loop_{&loop}, tokens_{std::move(tokens)}, source_{&source}, control_{&control} {}

    void handle(const std::shared_ptr<net::Exchange>& exchange);
    /// Answers the waiting polls for which something has happened.
    void wakePolls();

private:
    struct Call {
        std::shared_ptr<net::Exchange> exchange;
        const Caller* caller = nullptr;
        net::Target target;
    };
    struct Poll {
        Call call;
        std::chrono::seconds history;
        std::unique_ptr<net::Timer> patience;
    };

    void route(const Call& call);
    void routeOverride(const Call& call);
    void beginPoll(const Call& call);
    void answerPoll(const Call& call, std::chrono::seconds history) const;
    void change(const Call& call, std::function<Change(std::string_view body)> decode);

    net::EventLoop* loop_;
    Tokens tokens_;
    const StatusSource* source_;
    Control* control_;
    std::list<Poll> polls_;
};

}  // namespace switchyard
