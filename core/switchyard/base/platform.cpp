#include <switchyard/base/platform.h>

#include <array>
#include <csignal>
#include <fstream>

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

namespace switchyard {
namespace {

class SignalsBlocked {
public:
    SignalsBlocked() {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &previous_);
    }
    SignalsBlocked(const SignalsBlocked&) = delete;
    SignalsBlocked& operator=(const SignalsBlocked&) = delete;
    ~SignalsBlocked() { pthread_sigmask(SIG_SETMASK, &previous_, nullptr); }

private:
    sigset_t previous_{};
};

}  // namespace

bool kernelTrustsCycles() {
    std::string source;
    std::ifstream{"/sys/devices/system/clocksource/clocksource0/current_clocksource"} >> source;
    return source == "tsc" && readCycles() != 0;
}

std::thread startThread(const char* name, std::function<void()> body) {
    const SignalsBlocked inherited;
    std::thread thread{std::move(body)};
    pthread_setname_np(thread.native_handle(), name);
    return thread;
}

void allowAllFiles() {
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
}

std::string hostName() {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    return name.data();
}

}  // namespace switchyard
