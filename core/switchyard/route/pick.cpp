#include <switchyard/route/pick.h>

#include <switchyard/route/trip.h>

namespace switchyard {

struct Pick::State {
    State(const detail::RouteState& route, std::shared_ptr<detail::Resource> guarded, Attributes attributes,
          const CallOptions& options)
        : resource{std::move(guarded)}, trip{route, *resource, attributes, options} {
        trip.options().key = key;
    }

    bool attempt() {
        running = loop.next() == detail::AttemptLoop::Step::Run;
        return running;
    }

    std::shared_ptr<detail::Resource> resource;
    detail::Trip trip;
    std::string key{trip.options().key};
    detail::AttemptLoop loop{*resource, trip.options(), false, &trip, detail::Patience::None};
    bool running = false;
    bool failed = false;
};

Pick::Pick(const detail::RouteState& route, std::shared_ptr<detail::Resource> resource, Attributes attributes,
           const CallOptions& options)
    : state_{std::make_unique<State>(route, std::move(resource), attributes, options)} {
    state_->attempt();
}

Pick::Pick(Pick&& other) noexcept = default;
Pick& Pick::operator=(Pick&& other) noexcept = default;
Pick::~Pick() = default;

Pick::operator bool() const noexcept { return state_ && state_->running; }

Failure Pick::failure() const { return state_ ? state_->loop.failure().value_or(Failure{}) : Failure{}; }

std::string_view Pick::group() const noexcept { return state_ ? state_->trip.place.group : ""; }
std::string_view Pick::pool() const noexcept { return state_ ? state_->trip.place.pool : ""; }
std::string_view Pick::endpoint() const noexcept { return state_ ? state_->trip.place.endpoint : ""; }
std::string_view Pick::address() const noexcept { return state_ ? state_->trip.place.address : ""; }

TimePoint Pick::deadline() const noexcept { return *this ? state_->loop.deadline() : never; }

OnwardHeaders Pick::headers() const { return *this ? onwardHeaders(Call{state_->loop}) : OnwardHeaders{}; }

void Pick::succeed() noexcept {
    if (state_ && std::exchange(state_->running, false)) {
        state_->loop.complete(Outcome::Ok);
    }
}

void Pick::ignore() noexcept {
    if (state_ && std::exchange(state_->running, false)) {
        state_->loop.complete(Outcome::Ignored);
    }
}

void Pick::fail(const FaultDetail& detail) {
    if (state_ && std::exchange(state_->running, false)) {
        state_->failed = true;
        state_->loop.fail({}, detail);
    }
}

bool Pick::tryAgain() { return state_ && std::exchange(state_->failed, false) && state_->attempt(); }

}  // namespace switchyard
