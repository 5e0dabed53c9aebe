#include <switchyard/outbox/disk_reserve.h>

#include <fcntl.h>
#include <unistd.h>

namespace switchyard::detail {

void DiskReserve::hold() {
    if (held_) {
        return;
    }
    // Twice the size at which SQLite folds its log into the file.
    constexpr off_t size = 8 << 20;
    const int descriptor = ::open(file_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
    if (descriptor < 0) {
        throw std::system_error{errno, std::generic_category()};
    }
    const int error = ::posix_fallocate(descriptor, 0, size);
    ::close(descriptor);
    if (error != 0) {
        release();
        throw std::system_error{error, std::generic_category()};
    }
    held_ = true;
}

void DiskReserve::release() noexcept {
    ::unlink(file_.c_str());
    held_ = false;
}

}  // namespace switchyard::detail
