#include <switchyard/cluster/redis_connection.h>

#include <switchyard/base/text.h>

#include <hiredis/hiredis.h>

namespace switchyard::redis {
namespace {

void appendCommand(std::string& bytes, const Command& command) {
    std::vector<const char*> words;
    std::vector<std::size_t> sizes;
    std::ranges::transform(command, std::back_inserter(words), &std::string::c_str);
    std::ranges::transform(command, std::back_inserter(sizes), &std::string::size);
    char* formatted = nullptr;
    const auto size = redisFormatCommandArgv(&formatted, static_cast<int>(words.size()), words.data(), sizes.data());
    const std::unique_ptr<char, void (*)(char*)> owned{formatted, redisFreeCommand};
    if (size < 0) {
        throw std::bad_alloc{};
    }
    bytes.append(formatted, static_cast<std::size_t>(size));
}

Reply replyFrom(const redisReply& parsed) {
    Reply reply{parsed.str == nullptr ? "" : std::string{parsed.str, parsed.len}};
    for (const redisReply* element : std::span{parsed.element, parsed.elements}) {
        reply.numbers.push_back(element->integer);
    }
    return reply;
}

}  // namespace

net::Url serverOf(const RedisConfig& config) {
    constexpr std::string_view scheme = "redis";
    constexpr std::uint16_t usualPort = 6379;
    net::Url server = net::parseUrl("http" + config.url.substr(scheme.size())).value_or(net::Url{});
    server.port = server.authority.ends_with(":" + std::to_string(server.port)) ? server.port : usualPort;
    return server;
}

Connection::Connection(net::EventLoop& loop, net::Url server, std::shared_ptr<net::TlsContext> tls)
    : server_{std::move(server)},
      stream_{loop, std::move(tls)},
      patience_{loop},
      reader_{redisReaderCreate(), redisReaderFree} {}

void Connection::ask(const std::vector<Command>& commands, Duration timeout, OnReplies onReplies) {
    output_.clear();
    for (const Command& command : commands) {
        appendCommand(output_, command);
    }
    awaited_ = commands.size();
    onReplies_ = std::move(onReplies);
    patience_.start(timeout, [this, timeout] { finish("no answer in " + formatDuration(timeout)); });
    if (std::exchange(connected_, true)) {
        send();
        return;
    }
    stream_.connect(server_.host, {}, server_.port, [self = shared_from_this()](std::error_code error) {
        error ? self->finish(error.message()) : self->send();
    });
}

void Connection::send() {
    stream_.write(output_, [self = shared_from_this()](std::error_code error) {
        error ? self->finish(error.message()) : self->receive();
    });
}

void Connection::receive() {
    stream_.readSome(input_, [self = shared_from_this()](std::error_code error, std::size_t size) {
        const std::string problem = error ? error.message() : self->parse(size);
        problem.empty() && self->replies_.size() < self->awaited_ ? self->receive() : self->finish(problem);
    });
}

std::string Connection::parse(std::size_t size) {
    if (size == 0) {
        return "it hung up";
    }
    redisReaderFeed(reader_.get(), input_.data(), size);
    for (void* next = nullptr; redisReaderGetReply(reader_.get(), &next) == REDIS_OK;) {
        const std::unique_ptr<redisReply, void (*)(void*)> parsed{static_cast<redisReply*>(next), freeReplyObject};
        if (!parsed) {
            return replies_.size() > awaited_ ? "it answered too much" : "";
        }
        replies_.push_back(replyFrom(*parsed));
        if (parsed->type == REDIS_REPLY_ERROR) {
            return excerpt(replies_.back().text, 300);
        }
    }
    return "it does not answer as Redis does";
}

void Connection::finish(const std::string& problem) {
    const auto alive = shared_from_this();
    patience_.cancel();
    if (!problem.empty()) {
        stream_.close();
    }
    if (const OnReplies onReplies = std::exchange(onReplies_, nullptr)) {
        using Replies = std::expected<std::vector<Reply>, std::string>;
        onReplies(problem.empty() ? Replies{std::exchange(replies_, {})} : std::unexpected{problem});
    }
}

}  // namespace switchyard::redis
