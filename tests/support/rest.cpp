#include "support/rest.h"

#include <QProcess>

#include <fstream>

#include <arpa/inet.h>
#include <unistd.h>

namespace switchyard::test {

QString RestReply::at(std::string_view pointer) const {
    boost::system::error_code missing;
    const json::value* value = body.find_pointer(pointer, missing);
    if (value == nullptr) {
        return {};
    }
    return QString::fromStdString(value->is_string() ? std::string{value->get_string()} : toText(*value));
}

RestReply Rest::send(const std::string& method, const std::string& url, const std::string& token, std::string body) {
    net::Request request{.method = method, .url = url, .body = std::move(body)};
    if (!token.empty()) {
        request.headers.push_back({"Authorization", "Bearer " + token});
    }
    const net::Reply reply = client_.fetch(std::move(request));
    if (!reply) {
        return {0, {}, reply.error().message(), {}};
    }
    const std::string type{net::headerValue(reply->headers, "Content-Type")};
    const bool isJson = type.ends_with("json") && !reply->body.empty();
    return {reply->status, type, reply->body, isJson ? parseJson(reply->body) : json::value{}};
}

std::string talkRaw(std::uint16_t port, std::string_view bytes) {
    const int socket = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
    std::string answer;
    if (::connect(socket, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) {
        ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        std::array<char, 4096> piece{};
        for (ssize_t size = 0; (size = ::recv(socket, piece.data(), piece.size(), 0)) > 0;) {
            answer.append(piece.data(), static_cast<std::size_t>(size));
        }
    }
    ::close(socket);
    return answer;
}

bool makeCertificate(const QString& folder) {
    QProcess openssl;
    openssl.setWorkingDirectory(folder);
    openssl.startCommand(
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=test "
        "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem");
    return openssl.waitForFinished() && openssl.exitCode() == 0;
}

std::string readFile(const std::filesystem::path& file) {
    std::ifstream input{file};
    return {std::istreambuf_iterator<char>{input}, {}};
}

}  // namespace switchyard::test
