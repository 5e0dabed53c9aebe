#include "story.h"

#include <print>

namespace switchyard::demo {
namespace {

struct Scene {
    int second = 0;
    const char* text = "";
    Fault inventory = Fault::None;
    bool rush = false;
    Fault grey = Fault::None;
    Fault shipping = Fault::None;
};

constexpr std::array scenes{
    Scene{.second = 0, .text = "All is well."},
    Scene{.second = 7,
          .text = "Inventory hangs. Its callers' breakers will open, pages go on without stock, and cancellations wait "
                  "in an outbox.",
          .inventory = Fault::Hang},
    Scene{.second = 19, .text = "Inventory recovers. Probes will find out and close the breakers."},
    Scene{.second = 28,
          .text = "A crowd rushes the flash sale. Its limit turns the excess away, best-sellers step aside, and a bot "
                  "is blocked.",
          .rush = true},
    Scene{.second = 35,
          .text = "The grey release of payments starts to fail. Only its own breaker will open.",
          .grey = Fault::Fail},
    Scene{.second = 45,
          .text = "Grey is mended, and shipping hangs. It has no library in it, so its gateway opens a breaker and "
                  "answers for it.",
          .shipping = Fault::Hang},
};

void stage(const Scene& scene, Shop& shop, LoadGenerator& load) {
    shop.inject("inventory", scene.inventory);
    shop.inject("payments-grey", scene.grey);
    shop.inject("shipping", scene.shipping);
    load.setRush(scene.rush);
}

}  // namespace

void Story::advance() {
    const TimePoint now = std::chrono::steady_clock::now();
    if (now >= lapStart_ + length + std::chrono::seconds{5}) {
        lapStart_ = now;
        nextScene_ = 0;
    }
    if (nextScene_ < scenes.size() && now >= lapStart_ + std::chrono::seconds{scenes.at(nextScene_).second}) {
        const Scene& scene = scenes.at(nextScene_++);
        std::println("\nStory, {} s: {}", scene.second, scene.text);
        stage(scene, *shop_, *load_);
    }
}

void Story::end() { stage({}, *shop_, *load_); }

}  // namespace switchyard::demo
