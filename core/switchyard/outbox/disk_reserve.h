#pragma once

#include <filesystem>

namespace switchyard::detail {

/// Space set aside in a file. Deleting a delivered message is a write too, so without it a full disk would keep an
/// outbox from ever emptying.
class DiskReserve {
public:
    explicit DiskReserve(std::filesystem::path file) : file_{std::move(file)} {}

    /// Does nothing if it is held. Throws `std::system_error` if there is no room.
    void hold();
    void release() noexcept;

private:
    std::filesystem::path file_;
    bool held_ = false;
};

}  // namespace switchyard::detail
