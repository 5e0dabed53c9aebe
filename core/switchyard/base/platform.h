#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <thread>

#include <sched.h>
#include <sys/rseq.h>

// What the library needs from Linux and the processor.
namespace switchyard {

/// Two lines, because processors fetch them in pairs.
inline constexpr std::size_t cacheLine = 128;

/// A hint only: the thread may have moved by the time it is used.
[[nodiscard]] inline std::size_t currentCpu() noexcept {
    // Where the kernel keeps it for `sched_getcpu`, read without the call. It is negative if that is switched off.
    const auto* area =
        reinterpret_cast<const volatile rseq*>(static_cast<const char*>(__builtin_thread_pointer()) + __rseq_offset);
    const auto cpu = static_cast<int>(area->cpu_id);
    return static_cast<std::size_t>(cpu >= 0 ? cpu : sched_getcpu());
}

[[nodiscard]] inline std::uint64_t readCycles() noexcept {
#ifdef __x86_64__
    return __builtin_ia32_rdtsc();
#else
    return 0;
#endif
}

/// In a loop that waits for another processor.
inline void relaxProcessor() noexcept {
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
}

/// Whether the kernel keeps its own time with the counter behind `readCycles`.
[[nodiscard]] bool kernelTrustsCycles();

/// The thread blocks every signal, so the host's handlers never run on it and a broken pipe is only an error.
[[nodiscard]] std::thread startThread(const char* name, std::function<void()> body);

[[nodiscard]] std::string hostName();

/// For programs, never for a host: raises the limit on open files as far as is allowed.
void allowAllFiles();

}  // namespace switchyard
