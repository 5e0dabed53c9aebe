#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace switchyard::demo {

struct Options {
    std::filesystem::path folder;
    std::filesystem::path screenshot;
    int rate = 200;
    bool story = true;
    bool console = true;
    bool keep = false;
    bool cluster = false;
};

/// Runs the shop, its load and the console until the console is closed or a signal comes. Returns the exit code.
int supervise(const Options& options);

/// Sends words such as `fault inventory hang` to the demo that runs in the folder, and returns what it answers.
/// Throws if there is none, or it refuses.
std::string sendCommand(const std::filesystem::path& folder, const std::vector<std::string>& words);

}  // namespace switchyard::demo
