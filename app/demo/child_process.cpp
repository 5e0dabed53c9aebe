#include "child_process.h"

#include <array>
#include <csignal>
#include <system_error>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace switchyard::demo {
namespace {

std::vector<char*> pointersTo(std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) {
        pointers.push_back(word.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

std::vector<std::string> environmentWith(const std::map<std::string, std::string>& added) {
    std::vector<std::string> entries;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string text = *entry;
        if (!added.contains(text.substr(0, text.find('=')))) {
            entries.push_back(text);
        }
    }
    for (const auto& [name, value] : added) {
        entries.emplace_back(name).append("=").append(value);
    }
    return entries;
}

}  // namespace

ChildProcess::ChildProcess(const Launch& launch) {
    std::vector<std::string> words = launch.arguments;
    words.insert(words.begin(), launch.program);
    std::vector<std::string> variables = environmentWith(launch.environment);
    const std::vector<char*> argv = pointersTo(words);
    const std::vector<char*> envp = pointersTo(variables);

    std::array<int, 2> pipe{};
    const pid_t parent = getpid();
    pid_ = pipe2(pipe.data(), O_CLOEXEC) == 0 ? fork() : -1;
    if (pid_ < 0) {
        throw std::system_error{errno, std::generic_category(), "cannot start " + launch.program.string()};
    }
    if (pid_ == 0) {
        sigset_t none;
        sigemptyset(&none);
        pthread_sigmask(SIG_SETMASK, &none, nullptr);
        if (!launch.log.empty()) {
            dup2(pipe[1], STDOUT_FILENO);
            dup2(open(launch.log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600), STDERR_FILENO);
        }
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent) {
            execve(argv[0], argv.data(), envp.data());
        }
        _exit(127);
    }
    close(pipe[1]);
    output_ = pipe[0];
}

ChildProcess::~ChildProcess() {
    if (!exitCode_) {
        kill(pid_, SIGKILL);
        waitpid(pid_, nullptr, 0);
    }
    close(output_);
}

std::string ChildProcess::readLine() const {
    std::string line;
    for (char letter = 0; read(output_, &letter, 1) == 1 && letter != '\n';) {
        line += letter;
    }
    return line;
}

std::optional<int> ChildProcess::exitCode() {
    if (int status = 0; !exitCode_ && waitpid(pid_, &status, WNOHANG) == pid_) {
        exitCode_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return exitCode_;
}

std::filesystem::path ChildProcess::thisProgram() { return std::filesystem::read_symlink("/proc/self/exe"); }

}  // namespace switchyard::demo
