#include "support/rest.h"

#include "support/programs.h"
#include "support/wire.h"

#include <QDir>

#include <fstream>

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
    Wire client = Wire::to(port);
    client.send(bytes);
    return client.readToEnd();
}

bool makeCertificate(const QString& folder, const QString& issuer) {
    QStringList arguments = QProcess::splitCommand(
        u"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -addext subjectAltName=IP:127.0.0.1");
    arguments << "-subj" << "/CN=" + QDir{folder}.dirName() << "-keyout" << folder + "/key.pem" << "-out"
              << folder + "/cert.pem";
    if (!issuer.isEmpty()) {
        arguments << "-CA" << issuer + "/cert.pem" << "-CAkey" << issuer + "/key.pem";
    }
    return QDir{}.mkpath(folder) && runProgram("openssl", arguments).code == 0;
}

QString fingerprintOf(const QString& cert) {
    return runProgram("openssl", {"x509", "-noout", "-fingerprint", "-sha256", "-in", cert}).output.trimmed();
}

void writeFile(const std::filesystem::path& file, std::string_view text) {
    std::filesystem::create_directories(file.parent_path());
    std::ofstream{file, std::ios::binary} << text;
}

std::string readFile(const std::filesystem::path& file) {
    std::ifstream input{file};
    return {std::istreambuf_iterator<char>{input}, {}};
}

}  // namespace switchyard::test
