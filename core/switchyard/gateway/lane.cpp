#include <switchyard/gateway/lane.h>

namespace switchyard::gateway {

void Lane::Mailbox::post(Task task) {
    const std::scoped_lock lock{mutex_};
    if (loop_ != nullptr) {
        loop_->post(std::move(task));
    }
}

void Lane::Mailbox::close() {
    const std::scoped_lock lock{mutex_};
    loop_ = nullptr;
}

Lane::Lane(std::shared_ptr<const PathTable> table, std::shared_ptr<net::TlsContext> upstreamTls)
    : table_{std::move(table)}, connections_{std::make_shared<net::ConnectionPool>(loop_, std::move(upstreamTls))} {}

void Lane::publish(std::shared_ptr<const PathTable> table) {
    loop_.post([this, table = std::move(table)] { table_ = table; });
}

void Lane::stop() {
    mailbox_->close();
    loop_.stop();
}

std::shared_ptr<const net::Origin> Lane::originOf(std::string_view url, std::string_view address) {
    originKey_.clear();
    net::appendAll(originKey_, url, " ", address);
    if (const auto known = origins_.find(originKey_); known != origins_.end()) {
        return known->second;
    }
    // The addresses behind a name come and go.
    if (constexpr std::size_t mostKept = 20'000; origins_.size() == mostKept) {
        origins_.clear();
    }
    std::optional<net::Url> parsed = net::parseUrl(url);
    return origins_[originKey_] =
               parsed ? std::make_shared<const net::Origin>(std::move(*parsed), std::string{address}) : nullptr;
}

}  // namespace switchyard::gateway
