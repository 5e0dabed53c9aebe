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

constexpr std::uint32_t largestHead = 32 << 10;

struct Parsed {
    Head head;
    bool headDone = false;
    std::string body;
};

template <bool IsRequest>
class MessageParser final : public http::basic_parser<IsRequest> {
public:
    explicit MessageParser(Parsed& parsed) : parsed_{&parsed} {
        this->header_limit(largestHead);
        this->body_limit(std::numeric_limits<std::uint64_t>::max());
    }

private:
    void on_request_impl(http::verb /*verb*/, BeastText method, BeastText target, int version,
                         BeastError& /*error*/) override {
        parsed_->head = {.method = method, .target = target, .isHttp11 = version >= 11};
    }
    void on_response_impl(int status, BeastText /*reason*/, int version, BeastError& /*error*/) override {
        parsed_->head = {.status = status, .isHttp11 = version >= 11};
    }
    void on_field_impl(http::field field, BeastText name, BeastText value, BeastError& error) override {
        // Beast accepts codings that leave the length unknown, and would merge trailers into the head.
        if (field == http::field::transfer_encoding && !equalIgnoringCase(value, "chunked")) {
            error = http::error::bad_transfer_encoding;
        } else if (!parsed_->headDone) {
            parsed_->head.headers.push_back({name, value});
        }
    }
    void on_header_impl(BeastError& /*error*/) override { parsed_->headDone = true; }
    void on_body_init_impl(const boost::optional<std::uint64_t>& /*length*/, BeastError& /*error*/) override {}
    std::size_t on_body_impl(BeastText bytes, BeastError& /*error*/) override {
        parsed_->body.append(bytes.data(), bytes.size());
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
    explicit Parser(Expect expect) {
        if (expect != Expect::Request) {
            beast.emplace<MessageParser<false>>(parsed).skip(expect == Expect::ResponseToHead);
        }
    }
    [[nodiscard]] bool isDone() const {
        return std::visit([](const auto& parser) { return parser.is_done(); }, beast);
    }

    Parsed parsed;
    std::variant<MessageParser<true>, MessageParser<false>> beast{std::in_place_index<0>, parsed};
};

std::string_view reasonPhrase(int status) {
    return http::obsolete_reason(http::int_to_status(static_cast<unsigned>(status)));
}

HttpReader::HttpReader(Stream& stream)
    : stream_{&stream}, parser_{std::make_unique<Parser>(Expect::Request)}, buffer_(largestHead, '\0') {}

HttpReader::~HttpReader() = default;

const Head& HttpReader::head() const noexcept { return parser_->parsed.head; }

std::optional<std::uint64_t> HttpReader::contentLength() const {
    const auto length = std::visit([](const auto& parser) { return parser.content_length(); }, parser_->beast);
    return length ? std::optional{*length} : std::nullopt;
}

bool HttpReader::isReusable() const {
    return std::visit([](const auto& parser) { return parser.is_done() && parser.keep_alive(); }, parser_->beast);
}

bool HttpReader::hasBegun() const {
    return std::visit([](const auto& parser) { return parser.got_some(); }, parser_->beast);
}

bool HttpReader::has(bool wantBody) const {
    return wantBody ? !parser_->parsed.body.empty() || parser_->isDone() : parser_->parsed.headDone;
}

void HttpReader::readHead(Expect expect, Done done) {
    parser_ = std::make_unique<Parser>(expect);
    parseUntil(false, std::move(done));
}

void HttpReader::readBody(OnBody onBody) {
    parser_->parsed.body.clear();
    parseUntil(true,
               [this, onBody = std::move(onBody)](std::error_code error) { onBody(error, parser_->parsed.body); });
}

std::error_code HttpReader::parseBuffered(bool wantBody) {
    // All the body that has come is taken at once, so that a run of tiny chunks does not deepen the stack.
    while (begin_ < end_ && !(wantBody ? parser_->isDone() : parser_->parsed.headDone)) {
        BeastError error;
        const boost::asio::const_buffer bytes{buffer_.data() + begin_, end_ - begin_};
        begin_ += std::visit([&](auto& parser) { return parser.put(bytes, error); }, parser_->beast);
        if (error == http::error::need_more) {
            break;
        }
        if (error) {
            return std::make_error_code(error == http::error::header_limit ? std::errc::message_size
                                                                           : std::errc::bad_message);
        }
    }
    return end_ - begin_ == buffer_.size() && !has(wantBody) ? std::make_error_code(std::errc::message_size)
                                                             : std::error_code{};
}

void HttpReader::parseUntil(bool wantBody, Done done) {
    if (const std::error_code error = parseBuffered(wantBody); error || has(wantBody)) {
        done(error);
        return;
    }
    std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
    end_ -= std::exchange(begin_, 0);
    stream_->readSome(std::span{buffer_}.subspan(end_),
                      [this, wantBody, done = std::move(done)](std::error_code error, std::size_t size) mutable {
                          end_ += size;
                          if (!error && size == 0) {
                              BeastError cutShort = http::error::partial_message;
                              if (wantBody) {
                                  std::visit([&](auto& parser) { parser.put_eof(cutShort); }, parser_->beast);
                              }
                              error = cutShort ? std::make_error_code(std::errc::connection_aborted) : error;
                          }
                          if (error) {
                              done(error);
                          } else {
                              parseUntil(wantBody, std::move(done));
                          }
                      });
}

void HttpReader::discardRest(Task done) {
    begin_ = end_ = 0;
    stream_->readSome(buffer_, [this, done = std::move(done)](std::error_code error, std::size_t size) mutable {
        if (error || size == 0) {
            done();
        } else {
            discardRest(std::move(done));
        }
    });
}

}  // namespace switchyard::net
