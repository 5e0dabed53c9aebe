// Stands in for libFuzzer: gives a target each file of a folder, and then seeded mutations of it.

#include "target.h"

#include <filesystem>
#include <fstream>
#include <random>
#include <set>

int main(int argc, char** argv) {
    std::error_code error;
    const std::filesystem::directory_iterator folder{argc == 2 ? argv[1] : "", error};
    const std::set<std::filesystem::path> files{begin(folder), end(folder)};
    for (const std::filesystem::path& file : files) {
        std::puts(file.c_str());
        std::fflush(stdout);
        std::ifstream input{file, std::ios::binary};
        const std::vector<std::uint8_t> whole{std::istreambuf_iterator<char>{input}, {}};
        LLVMFuzzerTestOneInput(whole.data(), whole.size());
        std::mt19937 random{1};
        for (int round = 0; round < 300 && !whole.empty(); ++round) {
            std::vector<std::uint8_t> mutant = whole;
            mutant[random() % whole.size()] = whole[random() % whole.size()];
            LLVMFuzzerTestOneInput(mutant.data(), mutant.size());
        }
    }
    return files.empty() ? 1 : 0;
}
