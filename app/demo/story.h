#pragma once

#include "load_generator.h"
#include "shop.h"

namespace switchyard::demo {

/// A minute in the shop's life, told on standard output, over and over.
class Story {
public:
    static constexpr std::chrono::seconds length{55};

    Story(Shop& shop, LoadGenerator& load) : shop_{&shop}, load_{&load} {}

    /// Plays the scenes that are due.
    void advance();
    /// Undoes whatever it has broken.
    void end();

private:
    Shop* shop_;
    LoadGenerator* load_;
    TimePoint lapStart_ = std::chrono::steady_clock::now();
    std::size_t nextScene_ = 0;
};

}  // namespace switchyard::demo
