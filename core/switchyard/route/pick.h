#pragma once

#include <switchyard/base/result.h>
#include <switchyard/route/context.h>

#include <memory>

namespace switchyard {

namespace detail {
class RouteState;
}

/// A `Permit` for a routed call: leave to make one attempt at one machine, or the reason why not. It may move to
/// another thread and outlive its route and service. The first of `succeed`, `fail` and `ignore` ends the attempt.
/// Dropped, it counts for nothing.
class [[nodiscard]] Pick {
public:
    Pick(const detail::RouteState& route, std::shared_ptr<detail::Resource> resource, Attributes attributes,
         const CallOptions& options);
    Pick(Pick&& other) noexcept;
    Pick& operator=(Pick&& other) noexcept;
    ~Pick();

    /// Whether an attempt was admitted and has not ended.
    explicit operator bool() const noexcept;
    /// Why it was refused, or how the last attempt failed.
    [[nodiscard]] Failure failure() const;

    // The views last until the next attempt. A pick that was refused has a group and a pool, but no endpoint.
    [[nodiscard]] std::string_view group() const noexcept;
    [[nodiscard]] std::string_view pool() const noexcept;
    [[nodiscard]] std::string_view endpoint() const noexcept;
    /// The IP address to connect to, if the pool resolves names.
    [[nodiscard]] std::string_view address() const noexcept;
    /// `never` if there is none.
    [[nodiscard]] TimePoint deadline() const noexcept;
    [[nodiscard]] OnwardHeaders headers() const;

    void succeed() noexcept;
    void fail(const FaultDetail& detail = {});
    /// For a caller's mistake, such as a 4xx answer.
    void ignore() noexcept;

    /// After `fail`: begins another attempt, if failover or the retry policy allows one at once.
    [[nodiscard]] bool tryAgain();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace switchyard
