#pragma once

#include <switchyard/base/environment.h>
#include <switchyard/guard/guard.h>
#include <switchyard/guard/report.h>
#include <switchyard/policy/rules.h>

namespace switchyard {

namespace detail {
struct Runtime;
class StepAside;
}  // namespace detail

/// The resources of one process, and the rules they follow. `Service` has one; use it directly where no config file
/// or agent is wanted. Thread-safe.
class Registry {
public:
    /// Throws `ConfigError` for a bad policy.
    explicit Registry(Rules rules = {}, const Environment& environment = {});
    Registry(const Registry&) = delete;
    Registry& operator=(const Registry&) = delete;
    /// Guards go on working with their last policy. A hung call is then counted only when it returns, none steps aside,
    /// and trial calls take the place of probes.
    ~Registry();

    /// A name that the rules do not list gets their defaults. Throws `ConfigError` for a bad name or past 10,000.
    [[nodiscard]] Guard guard(std::string_view name) { return Guard{resource(name)}; }

    /// Puts new rules in force before it returns, and loses no state. Throws `ConfigError`, and changes nothing, if
    /// they are bad.
    void apply(Rules rules);
    /// Closes the resource's breakers, unless they are forced. Returns false for a name never configured or used.
    bool resetBreaker(std::string_view name, const std::string& cause = "reset by an operator");

    /// Waits for submitted work and probes, in real time. Returns whether all have ended.
    [[nodiscard]] bool drain(TimePoint deadline) const;

    /// Listeners run on a thread of their own.
    void addListener(Listener listener);

    [[nodiscard]] std::vector<std::string> names() const;
    /// With the finished seconds from `firstSecond` on. Empty for a name never configured or used.
    [[nodiscard]] std::optional<ResourceReport> report(std::string_view name, std::int64_t firstSecond = 0) const;
    /// In order of name, with the seconds finished before `now`.
    [[nodiscard]] std::vector<ResourceReport> reportAll(TimePoint now, std::int64_t firstSecond) const;

    // For the rest of the library.
    [[nodiscard]] std::shared_ptr<detail::Resource> resource(std::string_view name);
    [[nodiscard]] std::shared_ptr<detail::Resource> find(std::string_view name) const;
    [[nodiscard]] const std::shared_ptr<detail::Runtime>& runtime() const noexcept { return runtime_; }

private:
    using Resources = std::vector<std::shared_ptr<detail::Resource>>;

    std::shared_ptr<detail::Resource> findOrAdd(std::string_view name);
    void configure(detail::Resource& resource);
    void link(detail::Resource& resource);
    [[nodiscard]] Resources all() const;
    void sweep(Scheduler& timers);

    std::shared_ptr<detail::Runtime> runtime_;
    mutable std::mutex mutex_;
    Rules rules_;
    ByName<std::shared_ptr<detail::Resource>> resources_;
    std::vector<detail::Resource*> sweeping_;
    std::unique_ptr<detail::StepAside> stepAside_;

    std::unique_ptr<Scheduler> timers_;
};

}  // namespace switchyard
