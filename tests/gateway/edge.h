#pragma once

#include <switchyard/config/load_config.h>
#include <switchyard/gateway/gateway.h>

#include "support/rest.h"
#include "support/suite.h"
#include "support/wire.h"

#include <QTemporaryDir>

#include <format>

namespace switchyard::test {

inline std::string requestFor(std::string_view line, std::string_view headers = {}, std::string_view body = {}) {
    return std::format("{} HTTP/1.1\r\nHost: shop\r\n{}{}\r\n{}", line, headers,
                       body.empty() ? "" : std::format("Content-Length: {}\r\n", body.size()), body);
}

/// It closes its connection, so that the next request comes on a new one.
inline std::string replyWith(int status, std::string_view body = {}) {
    return std::format("HTTP/1.1 {} X\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{}", status, body.size(), body);
}

/// The status and, if the gateway itself answered for a guard, the outcome.
inline QString verdictOf(const std::string& response) {
    const QString outcome = toQString(response).section("X-Switchyard-Outcome: ", 1).section('\r', 0, 0);
    return (toQString(response).section(' ', 1, 1) + " " + outcome).trimmed();
}

/// A gateway with a config file of its own, before two upstreams that the test plays by hand.
struct Edge {
    struct Setup {
        /// Of the resource `r`.
        std::string policy = "{}";
        /// `$A` and `$B` stand for the upstreams, and `$DEAD` for a port where nothing listens.
        std::string paths = "{resource: r, to: $A}";
        /// More keys of `gateway`, each with a comma after it.
        std::string keys{};
        /// More sections.
        std::string rest{};
    };

    explicit Edge(const Setup& setup) { start(setup); }
    Edge() { start({}); }

    void start(const Setup& setup) {
        save(setup);
        gateway.reset();
        gateway = std::make_unique<gateway::Gateway>(loadConfig(file), Environment{.log = {}});
        token = toQString(readFile(folder / "state" / "token")).trimmed().toStdString();
    }

    void save(const Setup& setup) const {
        QString text = toQString(
            std::format("service: edge\nagent: {{listen: '127.0.0.1:0', state_dir: state}}\nresources: {{r: {}}}\n{}\n"
                        "gateway: {{listen: '127.0.0.1:0', trusted: 127.0.0.1, {} paths: [{}]}}\n",
                        setup.policy, setup.rest, setup.keys, setup.paths));
        writeFile(file, text.replace("$A", a.url().c_str())
                            .replace("$B", b.url().c_str())
                            .replace("$DEAD", dead.c_str())
                            .toStdString());
    }

    /// 127.0.0.1 is trusted, and no other address.
    [[nodiscard]] Wire send(std::string_view bytes, const char* from = "127.0.0.1") const {
        Wire client = Wire::to(portOf(gateway->url()), from);
        client.send(bytes);
        return client;
    }
    /// Of a request that the gateway answers by itself.
    [[nodiscard]] QString verdict(std::string_view bytes, const char* from = "127.0.0.1") const {
        return verdictOf(send(bytes, from).readMessage());
    }
    /// Has the upstream answer with that status, and returns the request as it got it.
    [[nodiscard]] QString seenBy(const Port& upstream, std::string_view bytes, const char* from = "127.0.0.1",
                                 int status = 200) const {
        Wire client = send(bytes, from);
        Wire server = upstream.accept();
        const std::string seen = server.readMessage();
        server.send(replyWith(status));
        if (verdictOf(client.readMessage()) != QString::number(status)) {
            throw std::runtime_error{"the answer was not passed on"};
        }
        return toQString(seen);
    }
    void pass(const Port& upstream, std::string_view bytes, const char* from = "127.0.0.1", int status = 200) const {
        std::ignore = seenBy(upstream, bytes, from, status);
    }

    RestReply ask(const std::string& method, const std::string& path, std::string body = {}) {
        return rest.send(method, gateway->service().agentUrl() + path, token, std::move(body));
    }
    /// Of the resource `r`, by JSON pointer.
    QString report(std::string_view pointer) { return ask("GET", "/v1/resources/r").at(pointer); }

    QTemporaryDir temporary;
    std::filesystem::path folder = temporary.path().toStdString();
    std::filesystem::path file = folder / "gateway.yaml";
    Port a;
    Port b;
    /// Below the ports that the system hands out, so nothing can take it meanwhile.
    std::string dead = "http://127.0.0.1:1";
    std::unique_ptr<gateway::Gateway> gateway;
    std::string token;
    Rest rest;
};

inline const std::string plainGet = requestFor("GET /");
inline constexpr const char* stranger = "127.0.0.2";

}  // namespace switchyard::test
