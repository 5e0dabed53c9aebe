#pragma once

#include <switchyard/guard/inline_driver.h>
#include <switchyard/route/pick.h>
#include <switchyard/route/route_report.h>

#include <memory>

namespace switchyard {

/// A handle to a route and the resource that guards its calls. Each pool has its own breaker and bulkhead.
/// Cheap to copy, thread-safe, and still usable after its service is gone.
class Route {
public:
    Route(std::shared_ptr<detail::RouteState> state, std::shared_ptr<detail::Resource> resource) noexcept
        : state_{std::move(state)}, resource_{std::move(resource)} {}

    /// `Guard::call`, to the pool that the attributes lead to. The work sends to `call.endpoint()`.
    template <detail::GuardedWork Work>
    [[nodiscard]] Result<detail::ValueOf<Work>> call(Attributes attributes, Work&& work,
                                                     const CallOptions& options = {}) const {
        Travel travel{*this, attributes, options};
        return detail::callInline(*resource_, travel.itinerary, *travel.options, work, detail::noFallback);
    }

    template <detail::GuardedWork Work, detail::FallbackFor Fallback>
    detail::ValueOf<Work> call(Attributes attributes, Work&& work, Fallback&& fallback,
                               const CallOptions& options = {}) const {
        Travel travel{*this, attributes, options};
        return detail::callInline(*resource_, travel.itinerary, *travel.options, work, fallback);
    }

    /// For a caller with its own transport, or whose call does not fit in a callable. Never waits.
    Pick pick(Attributes attributes, const CallOptions& options = {}) const {
        return {*state_, resource_, attributes, options};
    }

    /// The group and the pool alone. It counts nothing, and knows nothing of health.
    [[nodiscard]] Decision decide(Attributes attributes, std::string_view key = {}) const;

    /// For the rest of the library.
    [[nodiscard]] const detail::RouteState& state() const noexcept { return *state_; }

private:
    /// Room on the stack for a `detail::Trip`, which this header need not show.
    struct Travel {
        Travel(const Route& route, Attributes attributes, const CallOptions& given);
        Travel(const Travel&) = delete;
        Travel& operator=(const Travel&) = delete;
        ~Travel();

        alignas(std::max_align_t) std::array<std::byte, 384> room;
        detail::Itinerary* itinerary = nullptr;
        const CallOptions* options = nullptr;
    };

    std::shared_ptr<detail::RouteState> state_;
    std::shared_ptr<detail::Resource> resource_;
};

}  // namespace switchyard
