#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

namespace switchyard::demo {

/// A process that cannot outlive the thread that started it: the kernel kills it however that thread ends.
class ChildProcess {
public:
    struct Launch {
        std::filesystem::path program;
        std::vector<std::string> arguments;
        std::map<std::string, std::string> environment{};
        /// If set, its errors go to this file and its output to `readLine`.
        std::filesystem::path log{};
    };

    explicit ChildProcess(const Launch& launch);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    /// Kills it with SIGKILL, and waits.
    ~ChildProcess();

    /// Blocks. Empty if it ended first.
    [[nodiscard]] std::string readLine() const;
    /// Empty while it runs.
    [[nodiscard]] std::optional<int> exitCode();

    [[nodiscard]] static std::filesystem::path thisProgram();

private:
    pid_t pid_ = -1;
    int output_ = -1;
    std::optional<int> exitCode_;
};

}  // namespace switchyard::demo
