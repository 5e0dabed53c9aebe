#include <switchyard/net/connection_pool.h>

namespace switchyard::net {

std::unique_ptr<Link> ConnectionPool::take(const std::string& origin, bool canResend) {
    const TimePoint now = std::chrono::steady_clock::now();
    for (auto& idle = idle_[origin]; !idle.empty();) {
        std::unique_ptr<Link> link = std::move(idle.back());
        idle.pop_back();
        if (now - link->madeAt < lifetime && (canResend || now - link->idleSince < surelyOpen) &&
            link->stream->isQuiet()) {
            return link;
        }
    }
    return nullptr;
}

void ConnectionPool::keep(const std::string& origin, std::unique_ptr<Link> link) {
    link->idleSince = std::chrono::steady_clock::now();
    idle_[origin].push_back(std::move(link));
}

bool ConnectionPool::dropOld() {
    const TimePoint now = std::chrono::steady_clock::now();
    for (auto& [origin, links] : idle_) {
        std::erase_if(links,
                      [now](const auto& link) { return now - link->madeAt >= lifetime || !link->stream->isQuiet(); });
    }
    std::erase_if(idle_, [](const auto& entry) { return entry.second.empty(); });
    return !idle_.empty();
}

}  // namespace switchyard::net
