#pragma once

#include "interop/nginx.h"

namespace switchyard::test {

/// The program itself, on free ports.
struct GatewayProgram {
    /// The sections after `agent`.
    explicit GatewayProgram(const std::string& config) {
        save(config);
        start({"--config", folder.filePath("gateway.yaml")});
    }
    explicit GatewayProgram(const Nginx& upstream) {
        start({"--listen", "127.0.0.1:0", "--to", toQString(upstream.url), "--agent", "127.0.0.1:0", "--state-dir",
               folder.filePath("state")});
    }

    void save(const std::string& config) const {
        const std::string file = folder.filePath("gateway.yaml").toStdString();
        writeFile(file + ".new", "service: edge\nagent: {listen: '127.0.0.1:0', state_dir: state}\n" + config + "\n");
        std::filesystem::rename(file + ".new", file);
    }

    void start(const QStringList& arguments) {
        daemon = std::make_unique<Daemon>(BIN_DIR "/switchyard-gateway", arguments);
        url = toQString(daemon->await("listens on (\\S+)\n"));
        agent = daemon->await("is at (\\S+);");
        token = toQString(readFile(folder.filePath("state/token").toStdString())).trimmed().toStdString();
    }

    /// The status, the outcome and the body, as curl sees them.
    [[nodiscard]] QString curl(const QString& path, const QStringList& options = {}) const {
        const Ran ran =
            runProgram("curl", QStringList{"-sS", "--noproxy", "*", "--path-as-is", "-w",
                                           "%{stderr}%{http_code} %header{x-switchyard-outcome}", url + path} +
                                   options);
        return (ran.errors + " " + (ran.output.contains("detail") ? "" : ran.output)).simplified();
    }

    [[nodiscard]] int yardctl(const QString& words) const {
        qputenv("SWITCHYARD_TOKEN", token.c_str());
        qputenv("XDG_CONFIG_HOME", folder.path().toUtf8());
        return runProgram(BIN_DIR "/yardctl", QStringList{"--agent", toQString(agent), "--yes"} + words.split(' '))
            .code;
    }

    RestReply ask(const std::string& method, const std::string& path, std::string body = {}) {
        return rest.send(method, agent + path, token, std::move(body));
    }

    [[nodiscard]] std::string procFile(const char* name) const {
        return readFile(std::format("/proc/{}/{}", daemon->id(), name));
    }
    [[nodiscard]] int peakKib() const {
        return toQString(procFile("status")).section("VmHWM:", 1).simplified().section(' ', 0, 0).toInt();
    }
    [[nodiscard]] auto descriptors() const {
        return std::ranges::distance(std::filesystem::directory_iterator{std::format("/proc/{}/fd", daemon->id())});
    }

    QTemporaryDir folder;
    std::unique_ptr<Daemon> daemon;
    QString url;
    std::string agent;
    std::string token;
    Rest rest;
};

inline std::string twoPools(const Nginx& grey, const Nginx& production, const std::string& policy,
                            const char* more = "") {
    return std::format(
        "resources: {{r: {}, extra: {{tier: optional, step_aside: {{for: r, calm: 1h}}}}}}\n"
        "routes: {{r: {{pools: {{grey: {{endpoints: '{}', backup: production}}, production: {{endpoints: '{}'}}}}}}}}\n"
        "gateway: {{listen: '127.0.0.1:0', threads: 2, paths: [{{route: r{}}},"
        "{{prefix: /extra, resource: extra, to: '{}', fallback: {{status: 200, body: none}}}}]}}",
        policy, grey.url, production.url, more, production.url);
}

}  // namespace switchyard::test
