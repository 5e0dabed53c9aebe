#pragma once

#include <switchyard/config/json.h>
#include <switchyard/net/http_client.h>

#include <QString>

namespace switchyard::test {

struct RestReply {
    /// Zero if there was no answer.
    int status = 0;
    std::string contentType;
    std::string text;
    json::value body;

    /// By JSON pointer. A string comes without its quotes, and what is missing is empty.
    [[nodiscard]] QString at(std::string_view pointer) const;
};

/// A blocking client for servers that a test has started.
class Rest {
public:
    explicit Rest(std::shared_ptr<net::TlsContext> tls = {}) : client_{loop_, std::move(tls)} {}
    Rest(const Rest&) = delete;
    Rest& operator=(const Rest&) = delete;
    ~Rest() { loop_.stop(); }

    RestReply send(const std::string& method, const std::string& url, const std::string& token, std::string body = {});

private:
    net::EventLoop loop_{"test-client"};
    net::HttpClient client_;
};

/// Writes bytes to a loopback port, and returns all that comes back until the server closes.
std::string talkRaw(std::uint16_t port, std::string_view bytes);

/// Makes `cert.pem` and `key.pem` for 127.0.0.1 in the folder, with the `openssl` program. They are signed by
/// themselves, or by those in the folder `issuer`.
bool makeCertificate(const QString& folder, const QString& issuer = {});
/// As `openssl` prints it.
QString fingerprintOf(const QString& cert);

std::string readFile(const std::filesystem::path& file);
void writeFile(const std::filesystem::path& file, std::string_view text);

}  // namespace switchyard::test
