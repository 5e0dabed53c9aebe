#pragma once

#include <csignal>
#include <filesystem>
#include <functional>
#include <print>

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace switchyard::soak {

/// The caller must have no other thread.
inline pid_t startVictim(const std::function<int()>& body) {
    const pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        try {
            std::_Exit(body());
        } catch (const std::exception& error) {
            std::fputs(error.what(), stderr);
            std::_Exit(1);
        }
    }
    return child;
}

/// Returns whether it lived until it was killed.
inline bool killVictim(pid_t child) {
    int status = 0;
    return child > 0 && kill(child, SIGKILL) == 0 && waitpid(child, &status, 0) == child && WIFSIGNALED(status) &&
           WTERMSIG(status) == SIGKILL;
}

/// Gives the test a new folder, which stays if it fails, and the number of rounds that the first argument says.
inline int run(int argc, char** argv, const std::function<bool(const std::filesystem::path&, int)>& test) noexcept try {
    std::string folder = std::filesystem::temp_directory_path() / "switchyard-soak-XXXXXX";
    if (mkdtemp(folder.data()) == nullptr) {
        throw std::system_error{errno, std::generic_category(), folder};
    }
    if (!test(folder, argc > 1 ? std::stoi(argv[1]) : 200)) {
        std::println(stderr, "failed; its files are in {}", folder);
        return 1;
    }
    std::filesystem::remove_all(folder);
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}

}  // namespace switchyard::soak
