#include <switchyard/agent/rest_api.h>

#include <switchyard/base/text.h>
#include <switchyard/config/field.h>
#include <switchyard/protocol/codec.h>

#include <fmt/format.h>

namespace switchyard {
namespace {

constexpr std::size_t largestBody = 1 << 20;
constexpr std::chrono::seconds longestWait{30};

net::Response jsonResponse(std::string body) {
    return {200, {{"Content-Type", "application/json"}, {"Cache-Control", "no-store"}}, std::move(body)};
}

/// Answers 405 itself if the method is not among those allowed.
bool allows(net::Exchange& exchange, std::initializer_list<std::string_view> methods) {
    const std::string& method = exchange.request().method;
    if (std::ranges::count(methods, method == "HEAD" ? "GET" : method) > 0) {
        return true;
    }
    const std::string allowed = fmt::format("{}", fmt::join(methods, ", "));
    net::Response response = problemResponse({405, "wrong_method", fmt::format("this path takes {}", allowed)});
    response.headers.push_back({"Allow", allowed});
    exchange.respond(std::move(response));
    return false;
}

/// A nested name may come with its slashes encoded or not.
std::string nameFrom(const net::Target& target, std::size_t firstSegment) {
    return fmt::format("{}", fmt::join(std::span{target.segments}.subspan(firstSegment), "/"));
}

Duration durationParameter(const net::Target& target, const std::string& name, Duration usual, Duration longest) {
    const Node given{.kind = Node::Kind::Scalar, .text = target.parameter(name)};
    const Field field{given, {name}};
    const Duration value = given.text.empty() ? usual : field.duration();
    if (value < Duration::zero() || value > longest) {
        field.refuse(fmt::format("must be from 0s to {}", formatDuration(longest)));
    }
    return value;
}

std::chrono::seconds historyOf(const net::Target& target) {
    constexpr std::chrono::seconds all{History::length};
    return std::chrono::ceil<std::chrono::seconds>(durationParameter(target, "history", all, all));
}

template <class Answer>
void refusingBadInput(net::Exchange& exchange, const Answer& answer) {
    try {
        answer();
    } catch (const InvalidValue& error) {
        exchange.respond(problemResponse({400, "bad_request", error.what()}));
    }
}

}  // namespace

net::Response problemResponse(const Problem& problem) {
    net::Response response{problem.status,
                           {{"Content-Type", "application/problem+json"}},
                           encodeProblem(problem, net::reasonPhrase(problem.status))};
    if (problem.status == 401) {
        response.headers.push_back({"WWW-Authenticate", "Bearer realm=\"switchyard\""});
    }
    return response;
}

void RestApi::handle(const std::shared_ptr<net::Exchange>& exchange) {
    const net::Head& request = exchange->request();
    const auto target = net::parseTarget(request.target);
    if (target && nameFrom(*target, 0) == "healthz") {
        if (allows(*exchange, {"GET"})) {
            exchange->respond(jsonResponse(R"({"status":"ok"})"));
        }
        return;
    }
    const std::string_view authorization = net::headerValue(request.headers, "Authorization");
    const Caller* caller = tokens_.identify(authorization);
    if (caller == nullptr) {
        exchange->respond(problemResponse({401, "bad_token",
                                           authorization.empty() ? "send the header Authorization: Bearer TOKEN"
                                                                 : "this agent does not know that token"}));
    } else if (!target || !isUtf8(nameFrom(*target, 0)) ||
               !std::ranges::all_of(target->query, [](const auto& entry) { return isUtf8(entry.second); })) {
        exchange->respond(
            problemResponse({400, "bad_request", "the path is not valid; percent-encode names as UTF-8"}));
    } else {
        refusingBadInput(*exchange, [&] { route({exchange, caller, *target}); });
    }
}

void RestApi::route(const Call& call) {
    net::Exchange& exchange = *call.exchange;
    const std::vector<std::string>& segments = call.target.segments;
    const auto isPath = [&](std::string_view name) {
        return segments.size() == 2 && segments[0] == "v1" && segments[1] == name;
    };
    const auto isUnder = [&](std::string_view name) {
        return segments.size() > 2 && segments[0] == "v1" && segments[1] == name;
    };
    const auto read = [&](const auto& body) {
        if (allows(exchange, {"GET"})) {
            const tl::expected<std::string, Problem> answer = body();
            exchange.respond(answer ? jsonResponse(*answer) : problemResponse(answer.error()));
        }
    };

    if (isPath("status")) {
        beginPoll(call);
    } else if (isUnder("resources")) {
        read([&] { return source_->resource(nameFrom(call.target, 2)); });
    } else if (isPath("routes")) {
        read([&] { return source_->routes(); });
    } else if (isPath("overrides")) {
        read([&] { return source_->overrides(); });
    } else if (isPath("events")) {
        read([&] { return source_->events(); });
    } else if (isUnder("overrides")) {
        routeOverride(call);
    } else if (!isPath("changes") && !isPath("actions")) {
        exchange.respond(problemResponse({404, "no_such_path",
                                          "there is no such path; under /v1/ there are status, "
                                          "resources/NAME, routes, overrides, events, changes and actions"}));
    } else if (allows(exchange, {"POST"})) {
        change(call, isPath("changes") ? decodeChange : decodeAction);
    }
}

void RestApi::routeOverride(const Call& call) {
    const std::string& kindName = call.target.segments[2];
    const auto kind = parseEnum<OverrideKind>(kindName);
    const std::string target = nameFrom(call.target, 3);
    if (!kind || target.empty()) {
        call.exchange->respond(problemResponse({404, "no_such_path",
                                                kind ? "the path must end with what to override"
                                                     : fmt::format("\"{}\" is not a kind of override; {}", kindName,
                                                                   suggest(kindName, namesOf(OverrideKind{})))}));
    } else if (allows(*call.exchange, {"PUT", "DELETE"})) {
        const auto decode = call.exchange->request().method == "PUT" ? decodeSet : decodeLift;
        change(call, std::bind_front(decode, OverrideKey{*kind, target}));
    }
}

void RestApi::change(const Call& call, std::function<Change(std::string_view)> decode) {
    if (call.caller->role != Role::Operator) {
        call.exchange->respond(problemResponse(
            {403, "viewer_token",
             fmt::format("token \"{}\" is a viewer's, and a change needs an operator's", call.caller->name)}));
        return;
    }
    call.exchange->readAll(largestBody, [this, call, decode = std::move(decode)](const std::string& body) {
        refusingBadInput(*call.exchange, [&] {
            control_->submit(decode(body), call.caller->name, [exchange = call.exchange](const ChangeResult& result) {
                exchange->respond(result ? jsonResponse(encodeReceipt(*result)) : problemResponse(result.error()));
            });
        });
    });
}

void RestApi::beginPoll(const Call& call) {
    if (!allows(*call.exchange, {"GET"})) {
        return;
    }
    const Duration wait = durationParameter(call.target, "wait", Duration::zero(), longestWait);
    const std::chrono::seconds history = historyOf(call.target);
    if (wait == Duration::zero() || source_->hasNews(call.target.parameter("since"))) {
        answerPoll(call, history);
        return;
    }
    const auto poll = polls_.insert(polls_.end(), {call, history, std::make_unique<net::Timer>(*loop_)});
    poll->patience->start(wait, [this, poll] {
        answerPoll(poll->call, poll->history);
        polls_.erase(poll);
    });
}

void RestApi::wakePolls() {
    for (auto poll = polls_.begin(); poll != polls_.end();) {
        if (source_->hasNews(poll->call.target.parameter("since"))) {
            answerPoll(poll->call, poll->history);
            poll = polls_.erase(poll);
        } else {
            ++poll;
        }
    }
}

void RestApi::answerPoll(const Call& call, std::chrono::seconds history) const {
    Status status = source_->since(call.target.parameter("since"), history);
    status.tokenName = call.caller->name;
    status.role = call.caller->role;
    call.exchange->respond(jsonResponse(encodeStatus(status)));
}

}  // namespace switchyard
