#include <switchyard/control/actions.h>

#include <switchyard/base/text.h>
#include <switchyard/guard/resource.h>
#include <switchyard/outbox/dispatcher.h>

#include <format>

namespace switchyard {

std::optional<Problem> checkAction(const Action& action, const Registry& registry) {
    const auto resource = registry.find(action.target);
    if (!resource) {
        return noSuchResource(action.target, registry.names());
    }
    if (action.kind == ActionKind::ResetBreaker) {
        if (resource->stableBreaker().status(resource->clock().now()).forced) {
            return Problem{409, "forced",
                           std::format("the breaker of \"{}\" is forced; lift that override instead", action.target)};
        }
        return resource->policy()->breaker
                   ? std::nullopt
                   : std::optional{Problem{422, "no_breaker", std::format("\"{}\" has no breaker", action.target)}};
    }
    const auto outbox = detail::Dispatcher::of(*resource);
    if (!outbox) {
        return Problem{422, "no_outbox", std::format("\"{}\" has no outbox", action.target)};
    }
    std::vector<std::string> dead = outbox->deadIds();
    if (const auto failing = outbox->status().failing; failing && action.kind == ActionKind::Discard) {
        dead.push_back(failing->id);
    }
    if (action.message.empty() ? dead.empty() : std::ranges::count(dead, action.message) == 0) {
        return Problem{404, "no_such_letter",
                       std::format("\"{}\" has no dead letter{}", action.target,
                                   action.message.empty() ? "" : " " + action.message)};
    }
    return std::nullopt;
}

std::optional<Problem> performAction(const Action& action, const std::string& by, Registry& registry) {
    const auto resource = registry.resource(action.target);
    std::string done = "breaker reset";
    if (action.kind == ActionKind::ResetBreaker) {
        resource->resetBreakers("reset by " + by);
    } else {
        using Fate = detail::Dispatcher::Fate;
        const bool replays = action.kind == ActionKind::Replay;
        const auto outbox = detail::Dispatcher::of(*resource);
        const OutboxResult<void> result =
            outbox ? outbox->settleAll(action.message.empty() ? outbox->deadIds() : std::vector{action.message},
                                       replays ? Fate::Replay : Fate::Discard)
                   : std::unexpected{OutboxError{OutboxError::Kind::Closed, "the outbox has been closed"}};
        if (!result) {
            return Problem{503, "not_done", std::format("{}; send it again to retry", result.error().message)};
        }
        done = std::format("{} {}", action.message.empty() ? "every dead letter" : "message " + action.message,
                           replays ? "replayed" : "discarded");
    }
    resource->raise({.kind = EventKind::Action,
                     .state = std::string{nameOf(action.kind)},
                     .message = std::format("{} by {}", done, by)});
    return std::nullopt;
}

}  // namespace switchyard
