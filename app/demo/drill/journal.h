#pragma once

#include <switchyard/base/time.h>

#include <filesystem>
#include <fstream>
#include <mutex>
#include <print>
#include <vector>

namespace switchyard::drill {

/// What a process saw and when, in a file that outlasts it. The steady clock is the same in every process. Thread-safe.
class Journal {
public:
    struct Entry {
        Duration at;
        std::string text;
    };

    explicit Journal(const std::filesystem::path& file) : output_{file, std::ios::app} {}

    void note(std::string_view text) {
        const std::scoped_lock lock{mutex_};
        std::println(output_, "{} {}", std::chrono::steady_clock::now().time_since_epoch().count(), text);
        output_.flush();
    }

    [[nodiscard]] static std::vector<Entry> read(const std::filesystem::path& file, TimePoint zero) {
        std::vector<Entry> entries;
        std::ifstream input{file};
        std::string text;
        for (Duration::rep ticks = 0; input >> ticks >> std::ws && std::getline(input, text);) {
            entries.emplace_back(TimePoint{Duration{ticks}} - zero, text);
        }
        return entries;
    }

private:
    std::mutex mutex_;
    std::ofstream output_;
};

}  // namespace switchyard::drill
