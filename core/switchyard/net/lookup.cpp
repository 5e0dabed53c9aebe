#include <switchyard/net/lookup.h>

#include <switchyard/base/platform.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include <mutex>

namespace switchyard::net {
namespace {

/// Between the thread and the loop, either of which may end first.
struct Mailbox {
    std::mutex mutex;
    boost::asio::io_context* loop = nullptr;
    Addresses found;
};

/// The loop owns it, through a wait that only the answer ends.
struct Inquiry {
    explicit Inquiry(EventLoop& loop) : wait{loop.context(), never} { mailbox->loop = &loop.context(); }
    Inquiry(const Inquiry&) = delete;
    Inquiry& operator=(const Inquiry&) = delete;
    ~Inquiry() {
        const std::scoped_lock lock{mailbox->mutex};
        mailbox->loop = nullptr;
    }

    std::shared_ptr<Mailbox> mailbox = std::make_shared<Mailbox>();
    boost::asio::steady_timer wait;
};

Addresses resolveNow(const std::string& host) try {
    boost::asio::io_context context;
    std::vector<std::string> addresses;
    for (const auto& entry : boost::asio::ip::tcp::resolver{context}.resolve(host, "0")) {
        addresses.push_back(entry.endpoint().address().to_string());
    }
    return addresses;
} catch (const boost::system::system_error& error) {
    return std::unexpected{std::error_code{error.code()}};
}

}  // namespace

void lookUp(EventLoop& loop, const std::string& host, std::function<void(const Addresses&)> onFound) {
    const auto inquiry = std::make_shared<Inquiry>(loop);
    inquiry->wait.async_wait([inquiry, onFound = std::move(onFound)](boost::system::error_code /*cancelled*/) {
        onFound(inquiry->mailbox->found);
    });
    startThread("yard-lookup", [host, mailbox = inquiry->mailbox, weak = std::weak_ptr{inquiry}] {
        Addresses found = resolveNow(host);
        const std::scoped_lock lock{mailbox->mutex};
        mailbox->found = std::move(found);
        if (mailbox->loop != nullptr) {
            boost::asio::post(*mailbox->loop, [weak] {
                if (const auto waiting = weak.lock()) {
                    waiting->wait.cancel();
                }
            });
        }
    }).detach();
}

}  // namespace switchyard::net
