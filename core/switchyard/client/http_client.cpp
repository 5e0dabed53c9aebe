#include <switchyard/client/http_client.h>

#include <switchyard/base/text.h>
#include <switchyard/client/http_attempt.h>
#include <switchyard/client/http_rules.h>
#include <switchyard/policy/validate.h>

#include <format>

namespace switchyard {
namespace {

bool isIdempotent(const HttpRequest& request) {
    return request.idempotent.value_or(detail::isIdempotentMethod(request.method));
}

/// So that the headers of a request that came in can be passed on as they are.
bool isOurs(const net::Header& header) {
    constexpr auto ours =
        std::to_array<std::string_view>({"Host", "Content-Length", "Transfer-Encoding", "Connection", "Keep-Alive",
                                         "Upgrade", "Expect", "TE", poolHeader, deadlineHeader});
    return std::ranges::any_of(ours, [&](std::string_view name) { return equalIgnoringCase(header.name, name); });
}

std::vector<Attribute> attributesOf(const HttpRequest& request) {
    std::vector<Attribute> all = request.attributes;
    for (const net::Header& header : request.headers) {
        all.push_back({header.name, header.value});
    }
    return all;
}

/// Browsers send these as they are, though a URL may not hold them.
std::string withStraysEncoded(std::string_view target) {
    const std::size_t path = target.starts_with('/') ? 0 : target.find_first_of("/?", target.find("//") + 2);
    std::string encoded{target.substr(0, path)};
    for (const char letter : target.substr(encoded.size())) {
        const bool isStray = std::string_view{"[]{}|^`"}.contains(letter);
        encoded += isStray ? std::format("%{:02X}", static_cast<int>(letter)) : std::string{letter};
    }
    return encoded;
}

Result<HttpResponse> resultOf(Result<detail::HttpEnding> result) {
    if (result && !result->error) {
        return std::move(result->response);
    }
    // An error that was no fault of the dependency's comes as a value.
    Failure failure = result ? Failure{.outcome = Outcome::Ignored, .ran = result->error != std::errc::invalid_argument}
                             : std::move(result.error());
    if (const detail::HttpEnding* ending = result ? &*result : failure.returned<detail::HttpEnding>()) {
        failure.returnedValue = ending->error ? detail::keep(ending->error) : detail::keep(ending->response);
    }
    return std::unexpected{std::move(failure)};
}

}  // namespace

struct HttpClient::Shared {
    explicit Shared(ClientConfig given) : config{std::move(given)} {}
    Shared(const Shared&) = delete;
    Shared& operator=(const Shared&) = delete;
    ~Shared() { loop.stop(); }

    detail::HttpEnding attempt(const HttpRequest& request, Attributes attributes, bool idempotent, Call& call) {
        const TimePoint now = std::chrono::steady_clock::now();
        const Duration time = call.deadline() == never ? config.timeout : call.remaining();
        const std::string_view endpoint = call.endpoint();
        net::Request wire{.method = request.method,
                          .url = std::string{endpoint.substr(0, endpoint.find_last_not_of('/') + 1)} +
                                 withStraysEncoded(request.target),
                          .body = request.body,
                          .deadline = now + time,
                          .timeToConnect = detail::timeToConnect(config, time, !endpoint.empty()),
                          .address = std::string{call.address()},
                          .idempotent = idempotent};
        std::ranges::remove_copy_if(request.headers, std::back_inserter(wire.headers), isOurs);
        for (auto& [name, value] : onwardHeaders(call)) {
            wire.headers.push_back({std::move(name), std::move(value)});
        }
        if (const auto pool = attributes.find(poolHeader); pool && endpoint.empty()) {
            wire.headers.push_back({std::string{poolHeader}, std::string{*pool}});
        }
        if (!endpoint.empty() && !request.target.starts_with('/')) {
            wire.url.clear();
        }
        detail::HttpEnding ending =
            detail::attemptHttp(loop, client, std::move(wire), request, static_cast<std::size_t>(config.maxBody), call);
        ending.response.pool = call.pool();
        ending.response.endpoint = endpoint;
        return ending;
    }

    ClientConfig config;
    net::EventLoop loop{"yard-client"};
    net::HttpClient client{loop, net::makeClientTls(config)};
};

std::string_view HttpResponse::header(std::string_view name) const { return net::headerValue(headers, name); }

HttpClient::HttpClient(const ClientConfig& config) {
    validate(config, {"client"});
    shared_ = std::make_shared<Shared>(config);
}

Result<HttpResponse> HttpClient::send(const Route& route, const HttpRequest& request, CallOptions options) const {
    options.idempotent = options.idempotent || isIdempotent(request);
    const std::vector<Attribute> attributes = attributesOf(request);
    return resultOf(route.call(
        attributes, [&](Call& call) { return shared_->attempt(request, attributes, options.idempotent, call); },
        options));
}

Result<HttpResponse> HttpClient::send(const Guard& guard, const HttpRequest& request, CallOptions options) const {
    options.idempotent = options.idempotent || isIdempotent(request);
    const std::vector<Attribute> attributes = attributesOf(request);
    return resultOf(guard.call(
        [&](Call& call) { return shared_->attempt(request, attributes, options.idempotent, call); }, options));
}

}  // namespace switchyard
