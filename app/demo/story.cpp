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

}  // namespace

Script shopScript(Shop& shop, LoadGenerator& load) {
    const auto stage = [&shop, &load](const Scene& scene) {
        shop.inject("inventory", scene.inventory);
        shop.inject("payments-grey", scene.grey);
        shop.inject("shipping", scene.shipping);
        load.setRush(scene.rush);
    };
    Script script{{}, std::bind_front(stage, Scene{})};
    for (const Scene& scene : scenes) {
        script.scenes.push_back({scene.second, scene.text, std::bind_front(stage, scene)});
    }
    return script;
}

void Story::advance() {
    const TimePoint now = std::chrono::steady_clock::now();
    if (now >= lapStart_ + length + std::chrono::seconds{5}) {
        lapStart_ = now;
        nextScene_ = 0;
    }
    if (nextScene_ < script_.scenes.size() &&
        now >= lapStart_ + std::chrono::seconds{script_.scenes[nextScene_].second}) {
        const Script::Scene& scene = script_.scenes[nextScene_++];
        std::println("\nStory, {} s: {}", scene.second, scene.text);
        scene.play();
    }
}

}  // namespace switchyard::demo
