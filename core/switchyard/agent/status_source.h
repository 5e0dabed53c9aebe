#pragma once

#include <switchyard/control/control.h>

namespace switchyard {

/// Answers what an agent is asked to read. Thread-safe; what it is given must outlive it.
class StatusSource {
public:
    StatusSource(Identity identity, Registry& registry, Router& router, Control& control);

    /// Whether a poll from this cursor should be answered without waiting.
    [[nodiscard]] bool hasNews(std::string_view cursor) const;
    /// All that is new since the cursor, which may be empty or from another run. Seconds go back at most `history`.
    [[nodiscard]] Status since(std::string_view cursor, std::chrono::seconds history) const;

    /// These return JSON. The first two return a refusal for an unknown name.
    [[nodiscard]] std::expected<std::string, Problem> resource(const std::string& name) const;
    [[nodiscard]] std::expected<std::string, Problem> decision(const std::string& route, Attributes attributes) const;
    [[nodiscard]] std::string routes() const;
    [[nodiscard]] std::string overrides() const;
    [[nodiscard]] std::string events() const;
    [[nodiscard]] std::string config() const;

private:
    struct Cursor {
        std::int64_t nextSecond = 0;
        std::uint64_t lastEvent = 0;
        /// Changes with the overrides, and when a resource is first used.
        std::uint64_t setupVersion = 0;
    };

    /// Empty unless this run gave it out.
    [[nodiscard]] std::optional<Cursor> parse(std::string_view cursor) const;

    Identity identity_;
    Registry* registry_;
    Router* router_;
    Control* control_;
    std::int64_t startSecond_;
};

}  // namespace switchyard
