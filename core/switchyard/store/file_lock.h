#pragma once

#include <filesystem>

namespace switchyard {

/// Keeps other holders out, in this process and in others, until it is destroyed or its process dies.
class FileLock {
public:
    /// Makes the file if need be. Throws `std::system_error` if it cannot.
    explicit FileLock(const std::filesystem::path& file);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

    /// False if another had it.
    [[nodiscard]] bool held() const noexcept { return held_; }

private:
    int descriptor_;
    bool held_ = false;
};

}  // namespace switchyard
