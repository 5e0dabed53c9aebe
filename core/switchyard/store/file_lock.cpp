#include <switchyard/store/file_lock.h>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace switchyard {

FileLock::FileLock(const std::filesystem::path& file)
    : descriptor_{::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)} {
    if (descriptor_ < 0) {
        throw std::system_error{errno, std::generic_category()};
    }
    held_ = ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0;
}

FileLock::~FileLock() { ::close(descriptor_); }

}  // namespace switchyard
