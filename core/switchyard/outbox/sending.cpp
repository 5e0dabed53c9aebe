#include <switchyard/outbox/sending.h>

namespace switchyard::detail {

Sent send(const Guard& guard, const Sink& sink, const Message& message) {
    Delivery said;
    const auto work = [&](Call& call) {
        said = sink(message, call);
        if (said.kind == Delivery::Kind::Refused) {
            call.ignore();
        } else if (said.kind != Delivery::Kind::Done) {
            call.fail();
        }
    };
    const Result<void> result = guard.call(work, {.key = message.key});
    if (result) {
        return {said};
    }
    const Failure& failure = result.error();
    if (said.kind == Delivery::Kind::Done) {
        const bool down = !failure.ran || failure.cause != Cause::Unknown;
        said.kind = down ? Delivery::Kind::Unavailable : Delivery::Kind::Failed;
    }
    said.reason = said.reason.empty() ? failure.message() : said.reason;
    return {said, failure.ran, failure.retryAfter};
}

}  // namespace switchyard::detail
