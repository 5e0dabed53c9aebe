#include <switchyard/gateway/answers.h>

#include <switchyard/config/json.h>
#include <switchyard/net/http_reader.h>

#include <boost/json/parse.hpp>

namespace switchyard::gateway {
namespace {

net::Response problem(int status, std::string_view detail, std::string_view outcome) {
    json::object body{{"title", net::reasonPhrase(status)}, {"status", status}, {"detail", detail}};
    if (!outcome.empty()) {
        body["outcome"] = outcome;
    }
    return {status, {{"Content-Type", "application/problem+json"}, {"Cache-Control", "no-store"}}, toText(body) + "\n"};
}

std::pair<int, std::string_view> statusAndDetailOf(Outcome outcome, bool ran) {
    switch (outcome) {
    case Outcome::RateLimited:
        return {429, "the rate limit is used up"};
    case Outcome::BulkheadFull:
        return {503, "too many requests are in progress"};
    case Outcome::ShortCircuited:
        return {503, "the service is failing or switched off, so it is being left alone"};
    case Outcome::Degraded:
        return {503, "this feature is switched off for now"};
    case Outcome::TimedOut:
        return {504, "the service did not answer in time"};
    default:
        return {502, ran ? "the service broke off, or its answer was not valid HTTP"
                         : "there is no connection to the service"};
    }
}

/// Made once, since under overload these are most of what is sent.
const net::Response& ownAnswer(Outcome outcome, bool ran) {
    static const auto all = [] {
        std::array<std::array<net::Response, 2>, outcomeCount> answers;
        for (std::size_t index = 0; index < outcomeCount; ++index) {
            for (const bool hasRun : {false, true}) {
                const auto each = static_cast<Outcome>(index);
                const auto [status, detail] = statusAndDetailOf(each, hasRun);
                answers.at(index).at(hasRun ? 1 : 0) = problem(status, detail, nameOf(each));
            }
        }
        return answers;
    }();
    return all.at(static_cast<std::size_t>(outcome)).at(ran ? 1 : 0);
}

}  // namespace

net::Response refusalOf(int status, std::string_view detail) {
    net::Response response = problem(status, detail, {});
    // The limit on connections is a bulkhead too, and a caller must not take its answer for the upstream's.
    if (status == 503) {
        response.headers.push_back({std::string{outcomeHeader}, std::string{nameOf(Outcome::BulkheadFull)}});
    }
    return response;
}

net::Response responseOf(const GatewayFallback& fallback) {
    net::Response response{.status = fallback.status, .body = fallback.body};
    for (const auto& [name, value] : fallback.headers) {
        response.headers.push_back({name, value});
    }
    if (!fallback.body.empty() && net::headerValue(response.headers, "Content-Type").empty()) {
        boost::system::error_code notJson;
        const bool isJson = json::parse(fallback.body, notJson).is_structured();
        response.headers.push_back({"Content-Type", isJson ? "application/json" : "text/plain; charset=utf-8"});
    }
    if (net::headerValue(response.headers, "Cache-Control").empty()) {
        response.headers.push_back({"Cache-Control", "no-store"});
    }
    return response;
}

// A redirect after a POST reads as success too.
bool appliesTo(const GatewayFallback& fallback, std::string_view method) {
    return fallback.status >= 400 || method == "GET" || method == "HEAD" ||
           std::ranges::count(fallback.methods, method) > 0;
}

net::Response answerTo(const Failure& failure, const net::Response* fallback) {
    using std::chrono::seconds;
    net::Response response = fallback != nullptr ? *fallback : ownAnswer(failure.outcome, failure.ran);
    response.headers.push_back({std::string{outcomeHeader}, std::string{nameOf(failure.outcome)}});
    if ((failure.outcome == Outcome::RateLimited || failure.retryAfter > Duration::zero()) && response.status >= 400 &&
        net::headerValue(response.headers, "Retry-After").empty()) {
        const Duration pause = std::clamp<Duration>(failure.retryAfter, seconds{1}, std::chrono::days{31});
        response.headers.push_back({"Retry-After", std::to_string(std::chrono::ceil<seconds>(pause).count())});
    }
    return response;
}

}  // namespace switchyard::gateway
