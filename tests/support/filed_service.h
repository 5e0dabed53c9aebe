#pragma once

#include <switchyard/base/manual_clock.h>
#include <switchyard/switchyard.h>

#include "support/rest.h"
#include "support/suite.h"

#include <QTemporaryDir>

namespace switchyard::test {

/// A service that follows a config file of its own, in time that the test moves.
struct FiledService {
    static constexpr std::string_view head =
        "service: shop\ninstance: one\nagent:\n  listen: 127.0.0.1:0\n  state_dir: state\n";

    /// The text goes on from the `agent` section.
    void save(std::string_view text) const { writeFile(file, std::string{head}.append(text)); }

    void start(const std::function<void(Config&)>& adjust = [](Config& /*config*/) {}) {
        service.reset();
        Config config = loadConfig(file);
        adjust(config);
        service = std::make_unique<Service>(config, Environment{.clock = clock, .seed = 1, .log = {}});
        token = toQString(readFile(folder / "state" / "token")).trimmed().toStdString();
    }

    /// Long enough for a file to count as saved.
    void settle() const { clock->advance(1500ms); }

    RestReply send(const std::string& method, const std::string& path, std::string body = {}) {
        return rest.send(method, service->agentUrl() + path, token, std::move(body));
    }
    QString policy(const std::string& resource, const std::string& key) {
        return send("GET", "/v1/resources/" + resource).at("/policy/" + key);
    }
    /// As JSON. `[]` if there are none.
    QString alarms() { return send("GET", "/v1/status").at("/alarms"); }

    QTemporaryDir temporary;
    std::filesystem::path folder = temporary.path().toStdString();
    std::filesystem::path file = folder / "switchyard.yaml";
    std::shared_ptr<ManualClock> clock = std::make_shared<ManualClock>();
    std::unique_ptr<Service> service;
    std::string token;
    Rest rest;
};

}  // namespace switchyard::test
