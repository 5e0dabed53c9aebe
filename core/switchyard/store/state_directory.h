#pragma once

#include <switchyard/policy/config.h>
#include <switchyard/store/file_lock.h>

#include <filesystem>
#include <string_view>

namespace switchyard {

class StateDirectoryInUse : public ConfigError {
public:
    using ConfigError::ConfigError;
};

/// One instance's own folder, made for its user alone and locked for as long as this lives.
class StateDirectory {
public:
    /// Throws `ConfigError` if it cannot be made, or another process holds it.
    explicit StateDirectory(std::filesystem::path path);
    StateDirectory(const StateDirectory&) = delete;
    StateDirectory& operator=(const StateDirectory&) = delete;

    /// Under `XDG_STATE_HOME`.
    [[nodiscard]] static std::filesystem::path defaultFor(std::string_view service, std::string_view instance);

    [[nodiscard]] const std::filesystem::path& path() const noexcept { return path_; }
    /// Makes a file that only this user can read, whole or not at all, unless it exists. Returns its path.
    [[nodiscard]] std::filesystem::path createOnce(const std::string& name, std::string_view content) const;

    /// The same, in place of any that exists.
    void replace(const std::string& name, std::string_view content) const;

private:
    std::filesystem::path path_;
    std::optional<FileLock> lock_;
};

}  // namespace switchyard
