#pragma once

#include <switchyard/policy/config.h>
#include <switchyard/route/router.h>

namespace switchyard {

/// The REST agent of one process, with its store and its writer. It serves on a thread of its own.
class Agent {
public:
    /// Returns with the stored overrides in force and the port open. Throws `ConfigError`.
    /// The registry and router must outlive it.
    Agent(const Config& config, const AgentConfig& settings, std::string boot, Registry& registry, Router& router);
    Agent(const Agent&) = delete;
    Agent& operator=(const Agent&) = delete;
    ~Agent();

    // These two block on the disk, and are called one at a time.
    /// Takes new policies, tokens and certificates, or throws `ConfigError` and changes nothing.
    void reconfigure(const Policies& policies, const AgentConfig& settings);
    /// Takes up tokens and certificates whose files have changed. To be called a few times a second.
    void followFiles(TimePoint now);

    /// Judges the routes, and withdraws the overrides that are found worse, where they ask for it. Thread-safe.
    void judge();

    [[nodiscard]] const std::string& url() const noexcept;
    [[nodiscard]] const std::string& instance() const noexcept;
    [[nodiscard]] const std::filesystem::path& stateDir() const noexcept;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace switchyard
