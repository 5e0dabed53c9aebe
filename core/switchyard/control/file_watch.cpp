#include <switchyard/control/file_watch.h>

#include <sys/stat.h>

namespace switchyard {

FileWatch::Stamps FileWatch::read() const {
    Stamps stamps;
    for (const std::filesystem::path& file : files_) {
        struct stat status{};
        std::ignore = ::stat(file.c_str(), &status);
        stamps.push_back({static_cast<std::int64_t>(status.st_dev), static_cast<std::int64_t>(status.st_ino),
                          status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_ctim.tv_sec,
                          status.st_ctim.tv_nsec});
    }
    return stamps;
}

bool FileWatch::hasSettledChange(TimePoint now, Duration quiet) {
    if (Stamps stamps = read(); stamps != stamps_) {
        stamps_ = std::move(stamps);
        changedAt_ = now;
    }
    return changedAt_ && now - *changedAt_ >= quiet;
}

}  // namespace switchyard
