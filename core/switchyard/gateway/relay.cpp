#include <switchyard/gateway/relay.h>

#include <switchyard/client/http_rules.h>
#include <switchyard/gateway/answers.h>
#include <switchyard/gateway/forwarding.h>

namespace switchyard::gateway {
namespace {

/// For the log only, as nginx has it.
constexpr int clientWentAway = 499;

}  // namespace

class Relay::Waker final : public detail::Sleeper {
public:
    Waker(std::shared_ptr<Lane::Mailbox> mailbox, std::weak_ptr<Relay> relay)
        : mailbox_{std::move(mailbox)}, relay_{std::move(relay)} {}

    // NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory can throw
    void wake(Bulkhead* /*bulkhead*/) noexcept override {
        mailbox_->post([weak = relay_] {
            if (const auto relay = weak.lock(); relay && relay->isAsleep_) {
                relay->advance();
            }
        });
    }

private:
    std::shared_ptr<Lane::Mailbox> mailbox_;
    std::weak_ptr<Relay> relay_;
};

void Relay::start() {
    const std::optional<TlsConfig>& tls = table_->config().tls;
    if (tls && !tls->clientCa.empty() && !exchange_->hasClientCertificate()) {
        answer(refusalOf(403, "a client certificate is needed"));
        return;
    }
    auto visit = readVisit(exchange_->request(), exchange_->peer(), table_->trusted());
    if (!visit) {
        answer(refusalOf(visit.error().status, visit.error().detail));
        return;
    }
    visit_ = std::move(*visit);
    path_ = table_->find(visit_.host, visit_.path);
    requestLength_ = exchange_->bodyLength();
    visit_.wantsWebSocket = visit_.wantsWebSocket && requestLength_ == 0U;
    streamsRequest_ = !requestLength_ || *requestLength_ > largestHeldBody || exchange_->awaitsInvitation();
    if (path_ == nullptr) {
        answer(refusalOf(404, "the gateway has nothing at this host and path"));
    } else if (streamsRequest_ || requestLength_ == 0U) {
        admit();
    } else {
        gatherRequest();
    }
}

void Relay::gatherRequest() {
    exchange_->readSome(unlessOver([](Relay& relay, std::error_code error, std::string_view piece) {
        relay.requestBody_ += piece;
        relay.received_ += piece.size();
        if (error) {
            relay.loseClient(error);
        } else if (relay.received_ == relay.requestLength_) {
            relay.admit();
        } else {
            relay.gatherRequest();
        }
    }));
}

void Relay::admit() {
    waker_ = std::make_shared<Waker>(lane_->mailbox(), weak_from_this());
    attempts_ = std::make_unique<Attempts>(Attempts::Request{visit_, table_->config(), startedAt_, lane_->scratch()},
                                           *path_, *waker_);
    advance();
    if (!isOver_) {
        exchange_->watch(unlessOver([](Relay& relay) { relay.loseClient({}); }));
    }
}

void Relay::advance() {
    isAsleep_ = false;
    switch (attempts_->next()) {
    case Attempts::Step::Run:
        send();
        break;
    case Attempts::Step::Sleep:
        isAsleep_ = true;
        break;
    case Attempts::Step::GiveUp:
        if (reply_.status != 0) {
            passOnReply();
        } else {
            answer(attempts_->answer());
        }
        break;
    }
}

void Relay::send() {
    if (transfer_) {
        transfer_->cancel();
        reply_ = {};
        error_.clear();
    }
    const Call call = attempts_->call();
    auto origin = lane_->originOf(path_->route ? call.endpoint() : path_->config.to, call.address());
    if (!origin) {
        error_ = std::make_error_code(std::errc::invalid_argument);
        attempts_->fail(Outcome::Failed, detail::faultOfError(error_, false));
        advance();
        return;
    }
    transfer_ = std::make_shared<net::Transfer>(lane_->connections(), outgoingTo(std::move(origin)));
    transfer_->start(unlessOver([](Relay& relay, std::error_code error) { relay.takeHead(error); }),
                     streamsRequest_ ? unlessOver([](Relay& relay) { relay.beginUpload(); }) : Task{});
}

net::Outgoing Relay::outgoingTo(std::shared_ptr<const net::Origin> origin) {
    const Call call = attempts_->call();
    const std::string& method = visit_.head->method;
    const TimePoint now = std::chrono::steady_clock::now();
    patience_ = call.deadline() == never ? table_->client().timeout : call.deadline() - now;

    std::string bytes;
    bytes.reserve(1000 + requestBody_.size());
    appendRequestHead(bytes, visit_, *path_, table_->config(), origin->url);
    for (const auto& [name, value] : onwardHeaders(call)) {
        // Nobody can tell how long these will be waited for.
        if (name != deadlineHeader || !(streamsRequest_ || visit_.wantsWebSocket || path_->config.stream)) {
            net::appendHeader(bytes, name, value);
        }
    }
    if (!requestLength_) {
        net::appendHeader(bytes, "Transfer-Encoding", "chunked");
    } else if (*requestLength_ > 0 || (method != "GET" && method != "HEAD")) {
        net::appendHeader(bytes, "Content-Length", *requestLength_);
    }
    net::appendAll(bytes, "\r\n", requestBody_);

    const net::Framing framing = requestLength_ ? net::Framing::Counted : net::Framing::Chunked;
    return {.origin = std::move(origin),
            .bytes = std::move(bytes),
            .upload = streamsRequest_ ? std::optional{framing} : std::nullopt,
            .isHead = method == "HEAD",
            .mayUpgrade = visit_.wantsWebSocket,
            .idempotent = attempts_->isIdempotent(),
            .timeToConnect = detail::timeToConnect(table_->client(), patience_, path_->route.has_value()),
            .deadline = now + patience_};
}

void Relay::takeHead(std::error_code error) {
    if (error) {
        loseUpstream(error);
        return;
    }
    const net::Head& head = transfer_->head();
    reply_ = {.status = head.status,
              .lines = responseLinesOf(head, *path_, transfer_->origin().url),
              .length = transfer_->contentLength()};
    if (isFault(outcomeOfHttpStatus(head.status))) {
        FaultDetail& fault = reply_.fault.emplace(detail::faultOfResponse(head.status, head.headers));
        // A healthy service says these to one client, who must not be able to shut out the rest.
        const bool isOwnCaller = visit_.isTrusted && visit_.client == visit_.peer;
        fault.excused = head.status == 501 || head.status == 505 || (head.status == 429 && !isOwnCaller);
    }
    isEndless_ = head.status == 101 || path_->config.stream || isEventStream(head);
    if (transfer_->isWhole()) {
        gatherReply();
    } else if (const std::optional<std::uint64_t> length = reply_.length;
               !isEndless_ && length && *length <= largestHeldBody) {
        reply_.body.reserve(*length);
        gatherReply();
    } else {
        judgeReply();
    }
}

void Relay::gatherReply() {
    transfer_->readSome(unlessOver([](Relay& relay, std::error_code error, std::string_view piece) {
        relay.reply_.body += piece;
        if (error) {
            relay.loseUpstream(error);
        } else if (relay.transfer_->isWhole()) {
            relay.transfer_->release();
            relay.reply_.isWhole = true;
            relay.judgeReply();
        } else {
            relay.gatherReply();
        }
    }));
}

void Relay::judgeReply() {
    if (std::optional<FaultDetail> fault = reply_.fault) {
        fault->progress = streamsRequest_ ? Progress::Spent : fault->progress;
        attempts_->fail(Outcome::Failed, *fault);
        transfer_->setDeadline(never);
        advance();
        return;
    }

    if (reply_.isWhole || isEndless_) {
        attempts_->complete(outcomeOfHttpStatus(reply_.status));
    }
    passOnReply();
}

void Relay::loseUpstream(std::error_code error) {
    error_ = error;
    FaultDetail fault = detail::faultOfError(error, transfer_->wasSent());
    fault.progress = hasResponded_ || (streamsRequest_ && transfer_->wasSent()) ? Progress::Spent : fault.progress;
    if (!transfer_->wasSent()) {
        reportUnreachable();
    }
    const bool wasRunning = attempts_->isRunning();
    attempts_->fail(ResultTraits<std::error_code>::outcome(error), fault);
    if (hasResponded_) {
        end(reply_.status);
        exchange_->abort();
    } else if (wasRunning) {
        reply_ = {};
        isEndless_ = isDownloading_ = false;
        advance();
    } else {
        answer(answerTo({.outcome = ResultTraits<std::error_code>::outcome(error), .ran = true}, nullptr));
    }
}

void Relay::loseClient(std::error_code error) {
    if (!hasResponded_ && error == std::errc::timed_out) {
        answer(refusalOf(408, "the body of the request came too slowly"));
    } else if (!hasResponded_ && (error == std::errc::bad_message || error == std::errc::message_size)) {
        answer(refusalOf(400, "the chunks of the body are malformed"));
    } else {
        error_ = std::make_error_code(std::errc::operation_canceled);
        end(hasResponded_ ? reply_.status : clientWentAway);
        exchange_->abort();
    }
}

void Relay::answer(const net::Response& response) {
    std::string lines;
    net::appendHeaders(lines, response.headers);
    sent_ = response.body.size();
    exchange_->beginResponse(response.status, lines, response.body.size());
    end(response.status);
    exchange_->endResponse(response.body);
}

void Relay::end(int status) {
    isOver_ = true;
    if (transfer_) {
        transfer_->cancel();
    }
    if (table_->log() != nullptr) {
        log(status, describeError());
    }
    isAsleep_ = false;
    attempts_.reset();
}

}  // namespace switchyard::gateway
