#include <switchyard/store/state_directory.h>

#include <switchyard/policy/config.h>

#include <fcntl.h>

#include <unistd.h>

#include <format>

namespace switchyard {
namespace {

[[noreturn]] void cannotUse(const std::filesystem::path& path, std::error_code cause) {
    throw ConfigError{std::format("cannot use {}: {}; set agent.state_dir to a folder this user can write",
                                  path.string(), cause.message())};
}

std::error_code lastError() { return {errno, std::generic_category()}; }

}  // namespace

StateDirectory::StateDirectory(std::filesystem::path path) : path_{std::move(path)} {
    std::error_code error;
    if (std::filesystem::create_directories(path_, error)) {
        std::filesystem::permissions(path_, std::filesystem::perms::owner_all, error);
    }
    if (error) {
        cannotUse(path_, error);
    }
    try {
        lock_.emplace(path_ / "lock");
    } catch (const std::system_error& cause) {
        cannotUse(path_, cause.code());
    }
    if (!lock_->held()) {
        throw StateDirectoryInUse{std::format(
            "{} is in use by another instance; give each its own instance name or agent.state_dir", path_.string())};
    }
}

std::filesystem::path StateDirectory::defaultFor(std::string_view service, std::string_view instance) {
    const auto folderIn = [](const char* variable) {
        const char* value = std::getenv(variable);
        return std::filesystem::path{value != nullptr && *value == '/' ? value : ""};
    };
    std::filesystem::path base = folderIn("XDG_STATE_HOME");
    if (base.empty()) {
        if (folderIn("HOME").empty()) {
            throw ConfigError{"neither XDG_STATE_HOME nor HOME is set; set agent.state_dir"};
        }
        base = folderIn("HOME") / ".local" / "state";
    }
    return base / "switchyard" / service / instance;
}

std::filesystem::path StateDirectory::createOnce(const std::string& name, std::string_view content) const {
    std::filesystem::path file = path_ / name;
    if (!std::filesystem::exists(file)) {
        replace(name, content);
    }
    return file;
}

void StateDirectory::replace(const std::string& name, std::string_view content) const {
    const std::filesystem::path file = path_ / name;
    const std::filesystem::path draft = path_ / (name + ".new");
    const int descriptor = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0600);
    const bool written = descriptor >= 0 &&
                         ::write(descriptor, content.data(), content.size()) == std::ssize(content) &&
                         ::fsync(descriptor) == 0 && ::rename(draft.c_str(), file.c_str()) == 0;
    const std::error_code cause = lastError();
    if (descriptor >= 0) {
        ::close(descriptor);
    }
    if (!written) {
        cannotUse(file, cause);
    }
}

}  // namespace switchyard
