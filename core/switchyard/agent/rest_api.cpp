#include <switchyard/agent/rest_api.h>

#include <switchyard/agent/metrics.h>
#include <switchyard/base/text.h>
#include <switchyard/cluster/registration.h>
#include <switchyard/config/field.h>
#include <switchyard/protocol/codec.h>

#include <format>

namespace switchyard {
namespace {

constexpr std::size_t largestBody = 1 << 20;
constexpr std::chrono::seconds longestWait{30};

net::Response jsonResponse(std::string body) {
    return {200, {{"Content-Type", "application/json"}, {"Cache-Control", "no-store"}}, std::move(body)};
}

/// A nested name may come with its slashes encoded or not.
std::string nameFrom(const net::Target& target, std::size_t firstSegment) {
    return joinedBy(std::span{target.segments}.subspan(firstSegment), "/");
}

bool matches(std::string_view pattern, const net::Target& target) {
    const std::size_t open = pattern.find('{');
    const std::string path = "/" + nameFrom(target, 0);
    // Counting the segments keeps an encoded slash from standing for a real one before the name.
    const auto fixed = static_cast<std::size_t>(std::ranges::count(pattern.substr(0, open), '/'));
    if (open == std::string_view::npos) {
        return path == pattern && target.segments.size() == fixed;
    }
    return target.segments.size() >= fixed && path.size() > open && path.starts_with(pattern.substr(0, open)) &&
           nameFrom(target, fixed - 1) == path.substr(open);
}

template <class Value>
Value parameterOf(const net::Target& target, const std::string& name, Value usual, Value (Field::*read)() const) {
    const Node given{.kind = Node::Kind::Scalar, .text = target.parameter(name)};
    return target.query.contains(name) ? (Field{given, {name}}.*read)() : usual;
}

Duration durationParameter(const net::Target& target, const std::string& name, Duration usual, Duration longest) {
    const Duration value = target.parameter(name).empty() ? usual : parameterOf(target, name, usual, &Field::duration);
    if (value < Duration::zero() || value > longest) {
        throw InvalidValue{{name}, std::format("must be from 0s to {}", formatDuration(longest))};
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

template <std::string (StatusSource::*Read)() const>
void RestApi::read(const Call& call) {
    call.exchange->respond(jsonResponse((source_->*Read)()));
}

std::span<const RestApi::Operation> RestApi::table() {
    static const std::vector<Operation> all = [] {
        std::vector<Operation> listed{{"GET", "/healthz", std::nullopt, &RestApi::health},
                                      {"GET", "/metrics", Role::Viewer, &RestApi::metrics},
                                      {"GET", "/v1/status", Role::Viewer, &RestApi::beginPoll},
                                      {"GET", "/v1/resources/{name}", Role::Viewer, &RestApi::resource},
                                      {"GET", "/v1/routes", Role::Viewer, &RestApi::read<&StatusSource::routes>},
                                      {"GET", "/v1/decisions/{route}", Role::Viewer, &RestApi::decision},
                                      {"GET", "/v1/overrides", Role::Viewer, &RestApi::read<&StatusSource::overrides>},
                                      {"GET", "/v1/events", Role::Viewer, &RestApi::read<&StatusSource::events>},
                                      {"GET", "/v1/config", Role::Viewer, &RestApi::read<&StatusSource::config>},
                                      {"GET", "/v1/audit", Role::Viewer, &RestApi::audit},
                                      {"GET", "/v1/peers", Role::Viewer, &RestApi::peers},
                                      {"POST", "/v1/changes", Role::Operator, &RestApi::postChange},
                                      {"POST", "/v1/actions", Role::Operator, &RestApi::postAction}};
        for (const std::string_view path :
             {"/v1/overrides/degrade/{name}", "/v1/overrides/tier/{tier}", "/v1/overrides/breaker/{name}",
              "/v1/overrides/policy/{name}", "/v1/overrides/route/{route}/{group}",
              "/v1/overrides/group/{route}/{group}", "/v1/overrides/customer/{route}/{key}",
              "/v1/overrides/drain/{route}/{endpoint}"}) {
            listed.push_back({"PUT", path, Role::Operator, &RestApi::editOverride});
            listed.push_back({"DELETE", path, Role::Operator, &RestApi::editOverride});
        }
        return listed;
    }();
    return all;
}

std::vector<std::string> RestApi::operations() {
    std::vector<std::string> names;
    for (const Operation& operation : table()) {
        names.push_back(std::format("{} {}", operation.method, operation.path));
    }
    return names;
}

std::optional<Caller> RestApi::admit(net::Exchange& exchange, Role role) const {
    const std::string_view authorization = net::headerValue(exchange.request().headers, "Authorization");
    auto caller = access_.tokens.identify(authorization);
    Problem refusal;
    if (access_.needsClientCertificate && !exchange.hasClientCertificate()) {
        refusal = {403, "no_client_certificate", "this agent needs a client certificate as well as a token"};
    } else if (!caller) {
        refusal = {401, "bad_token",
                   authorization.empty() ? "send the header Authorization: Bearer TOKEN"
                                         : "this agent does not know that token"};
    } else if (caller->role < role) {
        refusal = {403, "viewer_token",
                   std::format("token \"{}\" is a viewer's, and a change needs an operator's", caller->name)};
    } else {
        return caller;
    }
    exchange.respond(problemResponse(refusal));
    return std::nullopt;
}

void RestApi::handle(const std::shared_ptr<net::Exchange>& exchange) {
    const std::string& method = exchange->request().method;
    const auto target = net::parseTarget(exchange->request().target);
    if (!target || !isUtf8(nameFrom(*target, 0)) || !std::ranges::all_of(target->query, [](const auto& entry) {
            return isUtf8(entry.first) && isUtf8(entry.second);
        })) {
        if (admit(*exchange, Role::Viewer)) {
            exchange->respond(
                problemResponse({400, "bad_request", "the path is not valid; percent-encode names as UTF-8"}));
        }
        return;
    }
    const Call call{exchange, *target};
    std::vector<std::string_view> methods;
    for (const Operation& operation : table()) {
        if (!matches(operation.path, *target)) {
            continue;
        }
        if (operation.method == (method == "HEAD" ? "GET" : method)) {
            if (!operation.role || admit(*exchange, *operation.role)) {
                refusingBadInput(*exchange, [&] { (this->*operation.answer)(call); });
            }
            return;
        }
        methods.push_back(operation.method);
    }
    if (admit(*exchange, Role::Viewer)) {
        refuseUnknown(call, methods);
    }
}

void RestApi::refuseUnknown(const Call& call, const std::vector<std::string_view>& methods) {
    if (!methods.empty()) {
        const std::string allowed = joinedBy(methods, ", ");
        net::Response response = problemResponse({405, "wrong_method", std::format("this path takes {}", allowed)});
        response.headers.push_back({"Allow", allowed});
        call.exchange->respond(std::move(response));
        return;
    }
    const std::vector<std::string>& segments = call.target.segments;
    std::string detail =
        "there is no such path; under /v1/ there are status, resources/NAME, routes, decisions/ROUTE, overrides, "
        "events, audit, config, peers, changes and actions";
    if (segments.size() > 2 && segments[0] == "v1" && segments[1] == "overrides") {
        detail = parseEnum<OverrideKind>(segments[2]) ? "the path must end with what to override"
                                                      : std::format("\"{}\" is not a kind of override; {}", segments[2],
                                                                    suggest(segments[2], namesOf(OverrideKind{})));
    }
    call.exchange->respond(problemResponse({404, "no_such_path", detail}));
}

void RestApi::health(const Call& call) { call.exchange->respond(jsonResponse(R"({"status":"ok"})")); }

void RestApi::metrics(const Call& call) {
    call.exchange->respond({200,
                            {{"Content-Type", "text/plain; version=0.0.4; charset=utf-8"}},
                            encodeMetrics(source_->since({}, std::chrono::seconds{0}))});
}

void RestApi::resource(const Call& call) {
    const auto answer = source_->resource(nameFrom(call.target, 2));
    call.exchange->respond(answer ? jsonResponse(*answer) : problemResponse(answer.error()));
}

void RestApi::decision(const Call& call) {
    std::vector<Attribute> attributes;
    attributes.reserve(call.target.query.size());
    for (const auto& [name, value] : call.target.query) {
        attributes.push_back({name, value});
    }
    const auto answer = source_->decision(nameFrom(call.target, 2), attributes);
    call.exchange->respond(answer ? jsonResponse(*answer) : problemResponse(answer.error()));
}

void RestApi::audit(const Call& call) {
    const auto most = parameterOf<std::int64_t>(call.target, "limit", 100, &Field::integer);
    if (most < 1 || most > 1000) {
        throw InvalidValue{{"limit"}, "must be from 1 to 1000"};
    }
    const std::optional<Scope> scope =
        call.target.query.contains("scope")
            ? std::optional{parameterOf(call.target, "scope", Scope{}, &Field::choice<Scope>)}
            : std::nullopt;
    control_->readAudit(scope, {static_cast<std::size_t>(most), call.target.parameter("before")},
                        [exchange = call.exchange](const auto& records) {
                            if (records) {
                                exchange->respond(jsonResponse(encodeAudit(*records)));
                            } else if (records.error().kind != StoreError::Kind::NotAsExpected) {
                                exchange->respond(problemResponse({503, "not_read", records.error().cause}));
                            } else {
                                exchange->respond(problemResponse({400, "bad_request", records.error().cause}));
                            }
                        });
}

void RestApi::peers(const Call& call) {
    const auto answer = [exchange = call.exchange](const Peers& found) {
        exchange->respond(jsonResponse(encodePeers(found)));
    };
    registration_ == nullptr ? answer({}) : registration_->findPeers(answer);
}

void RestApi::editOverride(const Call& call) {
    const OverrideKey key{parseEnum<OverrideKind>(call.target.segments[2]).value_or(OverrideKind{}),
                          nameFrom(call.target, 3)};
    if (key.target.size() > (2 * maxNameBytes) + 1) {
        throw InvalidValue{{}, std::format("the name in the path can be at most {} bytes long", maxNameBytes)};
    }
    change(call, std::bind_front(call.exchange->request().method == "PUT" ? decodeSet : decodeLift, key));
}

void RestApi::postChange(const Call& call) { change(call, decodeChange); }

void RestApi::postAction(const Call& call) { change(call, decodeAction); }

void RestApi::change(const Call& call, std::function<Change(std::string_view)> decode) {
    // A misspelt dry_run must not make a real change.
    for (const auto& [name, value] : call.target.query) {
        if (name != "dry_run") {
            throw InvalidValue{{name}, "unknown parameter; a change takes only dry_run=true, and the rest in its body"};
        }
    }
    const bool dryRun = parameterOf(call.target, "dry_run", false, &Field::boolean);
    call.exchange->readAll(largestBody, [this, call, dryRun, decode = std::move(decode)](const std::string& body) {
        const auto caller = admit(*call.exchange, Role::Operator);
        if (!caller) {
            return;
        }
        refusingBadInput(*call.exchange, [&, author = caller->name] {
            Change asked = decode(body);
            asked.dryRun = asked.dryRun || dryRun;
            control_->submit(std::move(asked), author, [exchange = call.exchange](const ChangeResult& result) {
                exchange->respond(result ? jsonResponse(encodeReceipt(*result)) : problemResponse(result.error()));
            });
        });
    });
}

void RestApi::beginPoll(const Call& call) {
    const Duration wait = durationParameter(call.target, "wait", Duration::zero(), longestWait);
    const std::chrono::seconds history = historyOf(call.target);
    if (wait == Duration::zero() || source_->hasNews(call.target.parameter("since"))) {
        answerPoll(call, history);
        return;
    }
    // A held poll keeps its connection even if its client is gone, so they may not take them all.
    if (polls_.size() >= net::ServerOptions{}.maxConnections / 2) {
        answerPoll(polls_.front().call, polls_.front().history);
        polls_.pop_front();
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
    if (const auto caller = admit(*call.exchange, Role::Viewer)) {
        Status status = source_->since(call.target.parameter("since"), history);
        status.tokenName = caller->name;
        status.role = caller->role;
        call.exchange->respond(jsonResponse(encodeStatus(status)));
    }
}

}  // namespace switchyard
