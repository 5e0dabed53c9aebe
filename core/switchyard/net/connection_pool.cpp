#include <switchyard/net/connection_pool.h>

#include <format>

namespace switchyard::net {

Origin::Origin(Url whole, std::string numeric)
    : url{std::move(whole)},
      address{std::move(numeric)},
      key{std::format("{} {} {}", url.tls, url.authority, address)} {}

Link::Link(EventLoop& loop, std::unique_ptr<Stream> opened)
    : stream{std::move(opened)}, watchdog{loop, [this] { close(std::make_error_code(std::errc::timed_out)); }} {}

void Link::close(std::error_code cause) {
    if (!closedFor) {
        closedFor = cause;
        stream->close();
    }
}

// NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory can throw
ConnectionPool::~ConnectionPool() {
    for (const auto& [origin, links] : idle_) {
        for (const std::weak_ptr<Link>& weak : links) {
            if (const auto link = weak.lock()) {
                link->close();
            }
        }
    }
}

std::shared_ptr<Link> ConnectionPool::makeLink(const Origin& origin) {
    tls_ = origin.url.tls && !tls_ ? makeClientTls() : tls_;
    auto link = std::make_shared<Link>(*loop_, std::make_unique<Stream>(*loop_, origin.url.tls ? tls_ : nullptr));
    if (link->madeAt - tidiedAt_ > lifetime) {
        tidiedAt_ = link->madeAt;
        for (auto& [key, links] : idle_) {
            std::erase_if(links, [](const std::weak_ptr<Link>& weak) { return weak.expired(); });
        }
        std::erase_if(idle_, [](const auto& entry) { return entry.second.empty(); });
    }
    return link;
}

std::shared_ptr<Link> ConnectionPool::take(const Origin& origin, bool canResend) {
    for (auto& idle = idle_[origin.key]; !idle.empty();) {
        std::shared_ptr<Link> link = idle.back().lock();
        idle.pop_back();
        if (!link || link->closedFor || link->stream->hasRead()) {
            continue;
        }
        if (canResend || (std::chrono::steady_clock::now() - link->idleSince < surelyOpen && link->stream->isQuiet())) {
            return link;
        }
        link->close();
    }
    return nullptr;
}

void ConnectionPool::keep(const Origin& origin, const std::shared_ptr<Link>& link) {
    link->idleSince = std::chrono::steady_clock::now();
    if (link->idleSince - link->madeAt >= lifetime) {
        link->close();
        return;
    }
    link->watchdog.set(link->madeAt + lifetime);
    link->reader.awaitBytes([link](std::error_code /*error*/) { link->close(); });
    idle_[origin.key].push_back(link);
}

}  // namespace switchyard::net
