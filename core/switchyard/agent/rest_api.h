#pragma once

#include <switchyard/agent/status_source.h>
#include <switchyard/agent/tokens.h>
#include <switchyard/net/http_server.h>
#include <switchyard/net/url.h>

#include <list>

namespace switchyard {

namespace etcd {
class Registration;
}

[[nodiscard]] net::Response problemResponse(const Problem& problem);

/// Who may ask.
struct AccessRules {
    Tokens tokens{};
    bool needsClientCertificate = false;
};

/// Checks a request's token and answers it. Used on the loop's thread only; what it is given must outlive it.
class RestApi {
public:
    /// `registration` is null without etcd.
    RestApi(net::EventLoop& loop, AccessRules access, const StatusSource& source, Control& control,
            etcd::Registration* registration)
        : loop_{&loop}, access_{std::move(access)}, source_{&source}, control_{&control}, registration_{registration} {}

    /// Such as `GET /v1/resources/{name}`.
    [[nodiscard]] static std::vector<std::string> operations();

    void handle(const std::shared_ptr<net::Exchange>& exchange);
    /// Also binds the requests that are under way.
    void setAccess(AccessRules access) { access_ = std::move(access); }
    /// Answers the waiting polls for which something has happened.
    void wakePolls();

private:
    struct Call {
        std::shared_ptr<net::Exchange> exchange;
        net::Target target;
    };
    struct Operation {
        std::string_view method;
        /// What follows the first `{` stands for all the rest of the path.
        std::string_view path;
        /// Empty if it needs no token.
        std::optional<Role> role;
        void (RestApi::*answer)(const Call&);
    };
    struct Poll {
        Call call;
        std::chrono::seconds history;
        std::unique_ptr<net::Timer> patience;
    };

    [[nodiscard]] static std::span<const Operation> table();
    /// Answers with the refusal itself if it returns nothing.
    std::optional<Caller> admit(net::Exchange& exchange, Role role) const;
    static void refuseUnknown(const Call& call, const std::vector<std::string_view>& methods);

    void health(const Call& call);
    void metrics(const Call& call);
    void resource(const Call& call);
    void decision(const Call& call);
    template <std::string (StatusSource::*Read)() const>
    void read(const Call& call);
    void audit(const Call& call);
    void peers(const Call& call);
    void beginPoll(const Call& call);
    void answerPoll(const Call& call, std::chrono::seconds history) const;

    void editOverride(const Call& call);
    void postChange(const Call& call);
    void postAction(const Call& call);
    void change(const Call& call, std::function<Change(std::string_view body)> decode);

    net::EventLoop* loop_;
    AccessRules access_;
    const StatusSource* source_;
    Control* control_;
    etcd::Registration* registration_;
    std::list<Poll> polls_;
};

}  // namespace switchyard
