#include <switchyard/outbox/sending.h>

#include <switchyard/guard/resource.h>

namespace switchyard::detail {
namespace {

Delivery ask(const Sink& sink, const Message& message, Call& call) try {
    Delivery said = sink(message, call);
    if (said.kind == Delivery::Kind::Done && call.verdictOr(Outcome::Ok) == Outcome::Failed) {
        said.kind = Delivery::Kind::Failed;
    }
    said.detail = call.detailOr(said.detail);
    return said;
} catch (...) {
    const Failure thrown{.exception = std::current_exception()};
    if (!thrown.exception) {
        throw;
    }
    const FaultDetail detail = call.detailOr(detailOf(thrown.exception));
    return {detail.cause == Cause::Unknown ? Delivery::Kind::Failed : Delivery::Kind::Unavailable, thrown.message(),
            detail};
}

}  // namespace

Sent send(const Guard& guard, const Sink& sink, const Message& message, bool failedBefore,
          const std::function<bool()>& mayStart) {
    Sent sent{.delivery = Delivery::unavailable(), .ran = false};
    const auto work = [&](Call& call) {
        sent.ran = mayStart();
        sent.delivery = sent.ran ? ask(sink, message, call) : sent.delivery;
        if (!sent.ran || sent.delivery.kind == Delivery::Kind::Refused) {
            call.ignore();
        } else if (sent.delivery.kind != Delivery::Kind::Done) {
            FaultDetail detail = sent.delivery.detail;
            detail.excused = failedBefore && sent.delivery.kind == Delivery::Kind::Failed;
            call.fail(detail);
        }
    };
    if (const Result<void> result = guard.call(work, {.key = message.key}); !result) {
        const Failure& failure = result.error();
        sent.delivery.reason = sent.delivery.reason.empty() ? failure.message() : sent.delivery.reason;
        sent.delivery.detail.retryAfter = failure.retryAfter;
        sent.ofKeyAlone = failure.outcome == Outcome::RateLimited && guard.resource().limit().isKeyed();
    }
    return sent;
}

}  // namespace switchyard::detail
