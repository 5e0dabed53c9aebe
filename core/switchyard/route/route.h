#pragma once

#include <switchyard/guard/inline_driver.h>
#include <switchyard/route/attributes.h>

#include <memory>

namespace switchyard {

class RouteTable;

namespace detail {
struct RouteState;
}

/// Where one request goes. The views last as long as it does.
class Pick {
public:
    Pick(const Pick&) = delete;
    Pick& operator=(const Pick&) = delete;

    [[nodiscard]] std::string_view group() const noexcept { return chosen_.group; }
    [[nodiscard]] std::string_view pool() const noexcept { return chosen_.pool; }
    [[nodiscard]] std::string_view endpoint() const noexcept { return chosen_.endpoints[chosen_.firstEndpoint]; }

private:
    friend class Route;
    enum class Use : std::uint8_t { Alone, Call };

    Pick(detail::RouteState& route, detail::Resource& resource, Attributes attributes, std::string_view key, Use use);

    [[nodiscard]] CallOptions withClientKey(CallOptions options) const noexcept {
        options.key = clientKey_;
        return options;
    }

    std::shared_ptr<const RouteTable> table_;
    /// The attribute that the limit's `per` names, or else the key of the options.
    std::string_view clientKey_;
    detail::Destination chosen_;
    detail::Destination backup_;
};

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
        const Pick where{*state_, *resource_, attributes, options.key, Pick::Use::Call};
        return detail::callInline(*resource_, &where.chosen_, where.withClientKey(options), work, detail::noFallback);
    }

    template <detail::GuardedWork Work, detail::FallbackFor Fallback>
    detail::ValueOf<Work> call(Attributes attributes, Work&& work, Fallback&& fallback,
                               const CallOptions& options = {}) const {
        const Pick where{*state_, *resource_, attributes, options.key, Pick::Use::Call};
        return detail::callInline(*resource_, &where.chosen_, where.withClientKey(options), work, fallback);
    }

    /// The routing decision alone. It counts in the route's flows, but passes no breaker or bulkhead.
    [[nodiscard]] Pick pick(Attributes attributes, const CallOptions& options = {}) const {
        return Pick{*state_, *resource_, attributes, options.key, Pick::Use::Alone};
    }

private:
    std::shared_ptr<detail::RouteState> state_;
    std::shared_ptr<detail::Resource> resource_;
};

}  // namespace switchyard
