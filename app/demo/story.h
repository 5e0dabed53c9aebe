#pragma once

#include "load_generator.h"
#include "shop.h"

namespace switchyard::demo {

struct Script {
    struct Scene {
        int second = 0;
        const char* text = "";
        std::function<void()> play;
    };

    std::vector<Scene> scenes;
    /// Undoes whatever the scenes have broken.
    std::function<void()> calm;
};

/// The guards at work. The arguments must outlive it.
[[nodiscard]] Script shopScript(Shop& shop, LoadGenerator& load);

/// A minute in the shop's life, told on standard output, over and over.
class Story {
public:
    static constexpr std::chrono::seconds length{55};

    explicit Story(Script script) : script_{std::move(script)} {}

    /// Plays the scenes that are due.
    void advance();
    void end() const { script_.calm(); }

private:
    Script script_;
    TimePoint lapStart_ = std::chrono::steady_clock::now();
    std::size_t nextScene_ = 0;
};

}  // namespace switchyard::demo
