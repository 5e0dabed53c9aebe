#pragma once

#include <switchyard/guard/call_options.h>
#include <switchyard/guard/itinerary.h>
#include <switchyard/route/route_state.h>

namespace switchyard::detail {

class Resource;

/// One call's way through a route, by the table in force when it began. The resource must outlive it.
class Trip final : public Itinerary {
public:
    Trip(const RouteState& route, Resource& resource, Attributes attributes, const CallOptions& options);
    ~Trip() override = default;

    /// With the attribute that the limit's `per` names as the key, if the request has it.
    [[nodiscard]] CallOptions& options() noexcept { return options_; }

    [[nodiscard]] bool findPool() override;
    [[nodiscard]] bool leavePool() override;
    void countCall() noexcept override;
    void depart(TimePoint now) noexcept override;
    [[nodiscard]] bool blamesMachine(const FaultDetail& detail) const noexcept override;
    void arrive(const Itinerary::Ending& ending, TimePoint now) noexcept override;
    [[nodiscard]] bool moveOn() override;

private:
    void enter(const RouteTable::Share& share);
    /// The first attempt, made where the weights sent it.
    [[nodiscard]] bool isOnTrial() const noexcept { return group_->trial && !onBackup_ && !counted_; }
    [[nodiscard]] Pool::Tried tried() const noexcept { return {tried_.data(), triedCount_}; }

    std::shared_ptr<const RouteTable> table_;
    Resource* resource_;
    CallOptions options_;
    const RouteTable::Group* group_ = nullptr;
    const RouteTable::Share* share_ = nullptr;
    /// A copy, since the request's own may be gone before an attempt is made.
    std::string askedPool_;
    Pool::Choice choice_;
    /// In the present pool, the latest last. They are only compared.
    std::array<const Machine*, 3> tried_{};
    std::size_t triedCount_ = 0;
    bool onBackup_ = false;
    bool counted_ = false;
    bool judged_ = false;
};

}  // namespace switchyard::detail
