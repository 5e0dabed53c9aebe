#include <switchyard/net/http_reader.h>

#include <switchyard/base/text.h>

#include <boost/beast/http/basic_parser.hpp>
#include <boost/beast/http/error.hpp>
#include <boost/beast/http/status.hpp>

#include <variant>

namespace switchyard::net {
namespace {

namespace http = boost::beast::http;
using BeastError = boost::beast::error_code;
using BeastText = boost::beast::string_view;

/// It grows each time that a read fills it.
constexpr std::size_t smallestBuffer = 4 << 10;
constexpr std::size_t largestBuffer = 128 << 10;

struct Parsed {
    /// Its texts are written over, so that a connection's later messages allocate nothing.
    Head head;
    std::size_t headers = 0;
    std::size_t headBytes = 0;
    bool headDone = false;
    /// In the reader's buffer, where chunks are moved up to lie end to end.
    std::span<char> body;
    std::span<char> buffer;
};

template <bool IsRequest>
class MessageParser final : public http::basic_parser<IsRequest> {
public:
    explicit MessageParser(Parsed& parsed) : parsed_{&parsed} {
        this->header_limit(HttpReader::largestHead);
        this->body_limit(boost::none);
    }

private:
    void on_request_impl(http::verb /*verb*/, BeastText method, BeastText target, int version,
                         BeastError& /*error*/) override {
        parsed_->head.method.assign(method.data(), method.size());
        parsed_->head.target.assign(target.data(), target.size());
        parsed_->head.isHttp11 = version >= 11;
    }
    void on_response_impl(int status, BeastText /*reason*/, int version, BeastError& error) override {
        parsed_->head.status = status;
        parsed_->head.isHttp11 = version >= 11;
        if (status < 100) {
            error = http::error::bad_status;
        }
    }
    void on_field_impl(http::field field, BeastText name, BeastText value, BeastError& error) override {
        // Beast accepts codings that leave the length unknown, and would merge trailers into the head.
        if (field == http::field::transfer_encoding &&
            (!equalIgnoringCase(value, "chunked") || !parsed_->head.isHttp11)) {
            error = http::error::bad_transfer_encoding;
        } else if (parsed_->headers == HttpReader::mostHeaders) {
            error = http::error::header_limit;
        } else if (!parsed_->headDone) {
            Headers& all = parsed_->head.headers;
            Header& header = parsed_->headers < all.size() ? all[parsed_->headers] : all.emplace_back();
            header.name.assign(name.data(), name.size());
            header.value.assign(value.data(), value.size());
            ++parsed_->headers;
        }
    }
    void on_header_impl(BeastError& /*error*/) override {
        parsed_->head.headers.resize(std::exchange(parsed_->headers, 0));
        parsed_->headDone = true;
    }
    void on_body_init_impl(const boost::optional<std::uint64_t>& /*length*/, BeastError& /*error*/) override {}
    std::size_t on_body_impl(BeastText bytes, BeastError& /*error*/) override {
        std::span<char>& body = parsed_->body;
        if (body.empty()) {
            body =
                parsed_->buffer.subspan(static_cast<std::size_t>(bytes.data() - parsed_->buffer.data()), bytes.size());
        } else {
            std::memmove(body.data() + body.size(), bytes.data(), bytes.size());
            body = {body.data(), body.size() + bytes.size()};
        }
        return bytes.size();
    }
    void on_chunk_header_impl(std::uint64_t /*size*/, BeastText /*extensions*/, BeastError& /*error*/) override {}
    std::size_t on_chunk_body_impl(std::uint64_t /*remaining*/, BeastText bytes, BeastError& error) override {
        return on_body_impl(bytes, error);
    }
    void on_finish_impl(BeastError& /*error*/) override {}

    Parsed* parsed_;
};

}  // namespace

struct HttpReader::Parser {
    void reset(Expect expect) {
        if (expect == Expect::Request) {
            beast.emplace<MessageParser<true>>(parsed);
        } else {
            beast.emplace<MessageParser<false>>(parsed).skip(expect == Expect::ResponseToHead);
        }
        parsed.head.method.clear();
        parsed.head.target.clear();
        parsed.head.isHttp11 = true;
        parsed.headers = parsed.headBytes = 0;
        parsed.headDone = false;
    }

    Parsed parsed;
    std::variant<MessageParser<true>, MessageParser<false>> beast{std::in_place_index<0>, parsed};
};

std::string_view reasonPhrase(int status) {
    const http::status known = http::int_to_status(static_cast<unsigned>(status));
    return known == http::status::unknown ? std::string_view{} : std::string_view{http::obsolete_reason(known)};
}

HttpReader::HttpReader(Stream& stream) : stream_{&stream}, parser_{std::make_unique<Parser>()} {}

HttpReader::~HttpReader() = default;

const Head& HttpReader::head() const noexcept { return parser_->parsed.head; }

std::optional<std::uint64_t> HttpReader::contentLength() const {
    const auto length = std::visit([](const auto& parser) { return parser.content_length(); }, parser_->beast);
    return length ? std::optional{*length} : std::nullopt;
}

bool HttpReader::isDone() const {
    return !isTunnel_ && std::visit([](const auto& parser) { return parser.is_done(); }, parser_->beast);
}

bool HttpReader::isReusable() const {
    return isDone() && std::visit([](const auto& parser) { return parser.keep_alive(); }, parser_->beast);
}

bool HttpReader::hasBegun() const {
    return std::visit([](const auto& parser) { return parser.got_some(); }, parser_->beast);
}

void HttpReader::makeRoom() {
    const bool wasFull = end_ == buffer_.size();
    std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
    end_ -= std::exchange(begin_, 0);
    if (wasFull) {
        buffer_.resize(std::clamp(buffer_.size() * 2, smallestBuffer, largestBuffer));
    }
}

template <class Next>
void HttpReader::receive(Next next) {
    if (!std::exchange(isReceiving_, true)) {
        makeRoom();
    }
    stream_->readSome(std::span{buffer_}.subspan(end_),
                      [this, next = std::move(next)](std::error_code error, std::size_t size) mutable {
                          isReceiving_ = false;
                          end_ += size;
                          next(error, !error && size == 0);
                      });
}

std::error_code HttpReader::parseBuffered(bool wantBody) {
    Parsed& parsed = parser_->parsed;
    parsed.buffer = buffer_;
    parsed.body = {};
    // All the body that has come is taken at once, so that a run of tiny chunks does not deepen the stack.
    BeastError error;
    while (!error && begin_ < end_ && !(wantBody ? isDone() : parsed.headDone)) {
        const boost::asio::const_buffer bytes{buffer_.data() + begin_, end_ - begin_};
        const std::size_t taken = std::visit([&](auto& parser) { return parser.put(bytes, error); }, parser_->beast);
        begin_ += taken;
        parsed.headBytes += wantBody ? 0 : taken;
    }
    // Beast's own limit holds for each call, not for the whole head.
    const std::size_t unparsed = error == http::error::need_more ? end_ - begin_ : 0;
    if (error == http::error::header_limit || unparsed + (wantBody ? 0 : parsed.headBytes) > largestHead) {
        return std::make_error_code(std::errc::message_size);
    }
    return error && error != http::error::need_more ? std::make_error_code(std::errc::bad_message) : std::error_code{};
}

void HttpReader::readHead(Expect expect, Done done) {
    parser_->reset(expect);
    parseHead(std::move(done));
}

void HttpReader::skipLineBreaks() noexcept {
    while (begin_ < end_ && (buffer_[begin_] == '\r' || buffer_[begin_] == '\n')) {
        ++begin_;
    }
}

void HttpReader::parseHead(Done done) {
    if (!hasBegun()) {
        skipLineBreaks();
    }
    if (const std::error_code error = parseBuffered(false); error || parser_->parsed.headDone) {
        done(error);
        return;
    }
    receive([this, done = std::move(done)](std::error_code error, bool ended) mutable {
        if (error || ended) {
            done(ended ? std::make_error_code(std::errc::connection_aborted) : error);
        } else {
            parseHead(std::move(done));
        }
    });
}

void HttpReader::readBody(OnBody onBody) {
    if (isTunnel_ && hasSurplus()) {
        const std::string_view piece{buffer_.data() + begin_, end_ - begin_};
        begin_ = end_;
        onBody({}, piece);
        return;
    }
    const std::error_code malformed = parseBuffered(true);
    if (const std::span<char> body = parser_->parsed.body; malformed || !body.empty() || isDone()) {
        onBody(malformed, {body.data(), body.size()});
        return;
    }
    receive([this, onBody = std::move(onBody)](std::error_code error, bool ended) mutable {
        if (!error && !ended) {
            readBody(std::move(onBody));
            return;
        }
        BeastError cutShort;
        if (ended && !isTunnel_) {
            std::visit([&](auto& parser) { parser.put_eof(cutShort); }, parser_->beast);
        }
        onBody(cutShort ? std::make_error_code(std::errc::connection_aborted) : error, {});
    });
}

void HttpReader::awaitBytes(Done done) {
    receive([done = std::move(done)](std::error_code error, bool ended) {
        done(ended ? std::make_error_code(std::errc::connection_aborted) : error);
    });
}

void HttpReader::discardRest(Task done) {
    begin_ = end_;
    receive([this, done = std::move(done)](std::error_code error, bool ended) mutable {
        if (error || ended) {
            done();
        } else {
            discardRest(std::move(done));
        }
    });
}

}  // namespace switchyard::net
