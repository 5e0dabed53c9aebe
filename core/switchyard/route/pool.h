#pragma once

#include <switchyard/breaker/breaker.h>
#include <switchyard/guard/itinerary.h>
#include <switchyard/guard/runtime.h>
#include <switchyard/route/route_report.h>

#include <span>

namespace switchyard::detail {

/// All but its URL and address belong to its pool's lock.
struct Machine {
    Machine(std::string endpoint, std::string ip, std::uint32_t seed);

    /// It may be given calls.
    [[nodiscard]] bool isInUse() const noexcept { return !draining && passing && !ejected; }
    [[nodiscard]] std::string label() const { return address.empty() ? url : url + " at " + address; }

    const std::string url;
    const std::string address;

    std::int64_t inFlight = 0;
    bool draining = false;
    bool tripped = false;
    bool ejected = false;
    bool probing = false;
    /// By its health checks, and how many in a row have said otherwise.
    bool passing = true;
    int contrary = 0;
    bool announcedDown = false;
    std::string tripCause;
    std::string checkCause;
    TimePoint warmFrom = TimePoint::min();
    Breaker breaker;
    RecentMeter meter;
};

/// The machines of one pool, which last through changes of its policy. Thread-safe.
class Pool {
public:
    using Tried = std::span<const Machine* const>;

    struct Choice {
        std::shared_ptr<Machine> machine{};
        Breaker::Pass pass{};
        /// The machine is ejected, and this call finds out whether it is well again.
        bool isProbe = false;
    };
    enum class Prospect : std::uint8_t { AllDrained, NoneInUse, InUse };

    Pool(std::string route, std::string name, std::shared_ptr<Runtime> runtime)
        : route_{std::move(route)}, name_{std::move(name)}, runtime_{std::move(runtime)} {}

    [[nodiscard]] const std::string& route() const noexcept { return route_; }
    [[nodiscard]] const std::string& name() const noexcept { return name_; }
    [[nodiscard]] std::shared_ptr<const PoolPolicy> policy() const;
    [[nodiscard]] std::vector<std::shared_ptr<Machine>> machines() const;

    void configure(const PoolPolicy& policy);
    /// It has left the config, so nothing more is said of its machines.
    void retire();
    /// At least one.
    void setAddresses(const std::string& url, std::vector<std::string> addresses);
    /// An empty cause is a pass.
    void noteCheck(Machine& machine, const std::string& cause);

    /// Among the machines not yet tried.
    [[nodiscard]] Prospect prospect(Tried tried) const;
    /// Whether a machine besides that one is in use with its breaker closed.
    [[nodiscard]] bool hasSoundBesides(const Machine& machine) const;
    /// The endpoints with a machine that is not known to be failing, drained or not.
    [[nodiscard]] std::set<std::string> healthyEndpoints() const;

    /// The least loaded of a few in use. Failing that, the least bad. It must be finished once.
    [[nodiscard]] Choice choose(Tried tried, TimePoint now) noexcept;
    void finish(const Choice& choice, const Itinerary::Ending& ending, TimePoint now) noexcept;

    void report(std::vector<EndpointReport>& into, TimePoint now);

private:
    // The caller holds the lock.
    void rebuild();
    void settle(TimePoint now);
    void announce(Machine& machine, bool down, const std::string& message);
    [[nodiscard]] bool awaitsProbe(const Machine& machine) const;
    [[nodiscard]] bool isWarming(const Machine& machine, TimePoint now) const;
    [[nodiscard]] int objectionTo(const Machine& machine, Tried tried, bool hasTurn, TimePoint now) const;
    [[nodiscard]] EndpointState stateOf(const Machine& machine, TimePoint now) const;

    const std::string route_;
    const std::string name_;
    std::shared_ptr<Runtime> runtime_;

    mutable SpinLock lock_;
    std::shared_ptr<const PoolPolicy> policy_;
    ByName<std::vector<std::string>> addresses_;
    std::vector<std::shared_ptr<Machine>> machines_;
    std::size_t turn_ = 0;
    bool retired_ = false;
    /// So that the usual call need not take the lock to ask.
    std::atomic<bool> anyInUse_{true};
};

}  // namespace switchyard::detail
