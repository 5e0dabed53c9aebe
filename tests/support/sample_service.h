#pragma once

#include <switchyard/switchyard.h>

#include "support/rest.h"
#include "support/suite.h"
#include "support/wire.h"

#include <SQLiteCpp/Database.h>
#include <QTemporaryDir>

namespace switchyard::test {

/// The sample config as a running service, on a free port and in a folder of its own.
struct SampleService {
    explicit SampleService(const std::string& instance = "checkout-1", std::shared_ptr<Clock> time = makeSystemClock(),
                           const std::function<void(SampleService&)>& prepare = {})
        : clock{std::move(time)} {
        config.instance = instance;
        agent.stateDir = folder.filePath("state").toStdString();
        if (prepare) {
            prepare(*this);
        }
        restart();
    }

    /// On the same port and state.
    void restart() {
        service.reset();
        config.agent = agent;
        service = std::make_unique<Service>(config, Environment{.clock = clock, .seed = 1, .log = {}});
        url = service->agentUrl();
        agent.listen.port = portOf(url);
        if (agent.tokens.empty()) {
            token = QByteArray::fromStdString(readFile(agent.stateDir / "token")).trimmed().toStdString();
        }
    }

    RestReply send(const std::string& method, const std::string& path, std::string body = {}) {
        return rest.send(method, url + path, token, std::move(body));
    }
    RestReply get(const std::string& path) { return send("GET", path); }

    void call(const std::string& resource, int times, bool failing = false) const {
        const Guard guard = service->guard(resource);
        for (int index = 0; index < times; ++index) {
            std::ignore = guard.call(
                [failing] { return failing ? std::make_error_code(std::errc::io_error) : std::error_code{}; },
                [] { return std::error_code{}; });
        }
    }

    /// Restarts it with the resources and routes of another config.
    void become(const std::string& text) {
        const Config other = parseConfig(text);
        config.service = other.service;
        config.policies = other.policies;
        restart();
    }

    /// Sets an override as another operator would, and returns the status of the answer.
    int set(const std::string& what, const std::string& fields = {}) {
        return send("PUT", "/v1/overrides/" + what,
                    R"({"reason": "by another")" + (fields.empty() ? "" : ", " + fields) + "}")
            .status;
    }

    /// Makes every write to the store fail, or work again.
    void breakStore(bool broken) const {
        SQLite::Database{(agent.stateDir / "overrides.db").string(), SQLite::OPEN_READWRITE, patience}.exec(
            broken ? "CREATE TRIGGER refuse BEFORE INSERT ON audit BEGIN SELECT raise(ABORT, 'disk is full'); END"
                   : "DROP TRIGGER refuse");
    }

    QTemporaryDir folder;
    std::shared_ptr<Clock> clock;
    Config config = loadConfig(SOURCE_DIR "/resources/samples/switchyard.yaml");
    AgentConfig agent{.listen = {.port = 0}};
    std::unique_ptr<Service> service;
    std::string url;
    std::string token;
    Rest rest;
};

}  // namespace switchyard::test
