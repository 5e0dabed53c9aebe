#include <switchyard/agent/status_source.h>

#include <switchyard/base/text.h>
#include <switchyard/config/json.h>
#include <switchyard/guard/runtime.h>
#include <switchyard/protocol/codec.h>

#include <format>
#include <sstream>

namespace switchyard {

StatusSource::StatusSource(Identity identity, Registry& registry, Router& router, Control& control)
    : identity_{std::move(identity)},
      registry_{&registry},
      router_{&router},
      control_{&control},
      startSecond_{registry.runtime()->clock->secondOf(registry.runtime()->clock->now())} {}

std::optional<StatusSource::Cursor> StatusSource::parse(std::string_view cursor) const {
    std::string words{cursor};
    std::ranges::replace(words, '.', ' ');
    std::istringstream input{words};
    input.imbue(std::locale::classic());
    std::string boot;
    Cursor parsed;
    input >> boot >> parsed.nextSecond >> parsed.lastEvent >> parsed.setupVersion;
    return input && boot == identity_.boot ? std::optional{parsed} : std::nullopt;
}

bool StatusSource::hasNews(std::string_view cursor) const {
    const auto parsed = parse(cursor);
    return !parsed || parsed->lastEvent != registry_->runtime()->events.lastSeq();
}

Status StatusSource::since(std::string_view cursor, std::chrono::seconds history) const {
    const Clock& clock = *registry_->runtime()->clock;
    const auto parsed = parse(cursor);
    const Cursor from = parsed.value_or(Cursor{});

    // Events are read first: the state that follows is then never older than the last of them.
    Status status;
    status.events = registry_->runtime()->events.after(from.lastEvent);
    status.alarms = registry_->runtime()->events.alarms();
    const auto published = control_->published();
    const TimePoint now = clock.now();
    status.agent = identity_;
    status.time = clock.wallNow();
    status.clock = std::chrono::floor<std::chrono::milliseconds>(clock.sinceEpoch(now));
    const std::int64_t oldest = clock.secondOf(now) - history.count();
    status.resources = registry_->reportAll(now, std::max(from.nextSecond, oldest));
    status.routing = router_->report();

    const Cursor next{std::max(from.nextSecond, clock.secondOf(now)),
                      status.events.empty() ? std::min(from.lastEvent, registry_->runtime()->events.lastSeq())
                                            : status.events.back().seq,
                      published->version + status.resources.size()};
    status.cursor = std::format("{}.{}.{}.{}", identity_.boot, next.nextSecond, next.lastEvent, next.setupVersion);
    if (next.setupVersion != from.setupVersion) {
        status.setup = published->setup;
    }
    if (!parsed) {
        status.continuity = cursor.empty() ? Continuity::First : Continuity::Restarted;
    } else {
        const bool lostEvents = !status.events.empty() && status.events.front().seq != from.lastEvent + 1;
        const bool lostSeconds = from.nextSecond < oldest;
        status.continuity = lostEvents || lostSeconds ? Continuity::Gap : Continuity::Continued;
    }
    return status;
}

std::expected<std::string, Problem> StatusSource::resource(const std::string& name) const {
    const auto report = registry_->report(name);
    if (!report) {
        return std::unexpected{noSuchResource(name, registry_->names())};
    }
    const Clock& clock = *registry_->runtime()->clock;
    return encodeResource(*report, std::max(startSecond_, report->whole.meter.ring.second - History::length),
                          wallOffsetOf(clock.wallNow(), clock.sinceEpoch(clock.now())));
}

std::string StatusSource::routes() const {
    return encodeRoutes(control_->published()->setup.routes, router_->report());
}

std::expected<std::string, Problem> StatusSource::decision(const std::string& route, Attributes attributes) const {
    if (const auto decision = router_->decide(route, attributes)) {
        return toText(json::object{{"group", decision->group}, {"pool", decision->pool}});
    }
    return std::unexpected{Problem{404, "no_such_target",
                                   std::format("there is no route \"{}\"; {}", route,
                                               suggest(route, keysOf(control_->published()->setup.routes)))}};
}

std::string StatusSource::overrides() const { return encodeOverrides(control_->published()->setup); }

std::string StatusSource::config() const { return encodePolicies(identity_.service, control_->published()->policies); }

std::string StatusSource::events() const { return encodeEvents(registry_->runtime()->events.after(0)); }

}  // namespace switchyard
