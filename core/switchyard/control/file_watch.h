#pragma once

#include <switchyard/base/time.h>

#include <array>
#include <filesystem>
#include <optional>
#include <vector>

namespace switchyard {

/// Notices that files have been written, replaced or removed, through any symbolic links. It works by being asked, so
/// it holds no descriptor and suits every file system. Not thread-safe.
class FileWatch {
public:
    /// How long files must be left alone before they count as saved.
    static constexpr std::chrono::seconds settling{1};

    explicit FileWatch(std::vector<std::filesystem::path> files = {}) : files_{std::move(files)}, stamps_{read()} {}

    /// Whether there is a change, and none since for `quiet`. It stays so until `acknowledge`.
    [[nodiscard]] bool hasSettledChange(TimePoint now, Duration quiet = settling);
    void acknowledge() { changedAt_.reset(); }
    void assumeChange(TimePoint now) { changedAt_ = now; }

private:
    using Stamps = std::vector<std::array<std::int64_t, 7>>;

    [[nodiscard]] Stamps read() const;

    std::vector<std::filesystem::path> files_;
    Stamps stamps_;
    std::optional<TimePoint> changedAt_;
};

}  // namespace switchyard
