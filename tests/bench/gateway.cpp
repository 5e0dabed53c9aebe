// Requests per second of the proxy's own CPU time: the gateway with its guards on, beside HAProxy and nginx as plain
// proxies. Each has one thread on the last processor; wrk and the nginx behind them have the others.

#include "support/harness.h"
#include "support/programs.h"
#include "support/rest.h"
#include "support/suite.h"
#include "support/wire.h"

#include <switchyard/base/platform.h>
#include <format>
#include <print>

namespace switchyard::bench {
namespace {

using test::Daemon;
using test::toQString;

constexpr int rounds = 5;

struct Case {
    const char* name;
    int connections = 64;
    const char* path = "/1k";
    /// For wrk.
    const char* script = "";
    bool tls = false;
    bool logs = false;
    /// Besides the one that is used.
    int morePaths = 0;
};

const QString lastProcessor = QString::number(std::thread::hardware_concurrency() - 1);
const QString otherProcessors = "0-" + QString::number(std::max(std::thread::hardware_concurrency(), 2U) - 2);

struct Server {
    Server(const QString& processors, const QStringList& command, std::uint16_t listensOn)
        : daemon{"taskset", QStringList{"-c", processors} + command}, port{listensOn} {
        if (!QTest::qWaitFor([this] { return test::Wire::to(port).isOpen(); }, test::patience)) {
            throw std::runtime_error{(command.front() + " did not start: " + daemon.output()).toStdString()};
        }
    }

    /// Of all its threads.
    [[nodiscard]] double cpuSeconds() const {
        clockid_t clock{};
        timespec time{};
        if (clock_getcpuclockid(static_cast<pid_t>(daemon.id()), &clock) != 0 || clock_gettime(clock, &time) != 0) {
            throw std::runtime_error{"a proxy has ended"};
        }
        return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_nsec) / 1e9);
    }

    Daemon daemon;
    std::uint16_t port;
};

QString saved(const std::filesystem::path& file, const std::string& text) {
    test::writeFile(file, text);
    return toQString(file.string());
}

QStringList nginxWith(const std::filesystem::path& folder, const char* name, const std::string& http) {
    const std::string config = std::format(
        "daemon off; master_process off; pid {}.pid; events {{ worker_connections 8000; }}\n"
        "http {{ keepalive_requests 100000000; client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; "
        "uwsgi_temp_path t; scgi_temp_path t; {} }}",
        name, http);
    return {"/usr/sbin/nginx", "-p", toQString(folder.string()), "-e", "stderr", "-c", saved(folder / name, config)};
}

std::string repeated(int count, std::string_view pattern) {
    std::string text;
    for (int index = 0; index < count; ++index) {
        text += std::vformat(pattern, std::make_format_args(index));
    }
    return text;
}

Server startNginx(const std::filesystem::path& folder, const Case& row, std::uint16_t upstream) {
    const std::uint16_t port = test::Port{}.number();
    return {lastProcessor,
            nginxWith(folder, "proxy",
                      std::format(
                          "access_log {}; ssl_certificate cert.pem; ssl_certificate_key key.pem; ssl_protocols "
                          "TLSv1.3; proxy_http_version 1.1;"
                          "proxy_set_header Connection ''; proxy_buffering off; proxy_buffer_size 64k; proxy_buffers 4 "
                          "64k; upstream u {{ server 127.0.0.1:{}; keepalive 2000; keepalive_requests 100000000; }}"
                          "server {{ listen 127.0.0.1:{} backlog=4096 {}; location / {{ proxy_pass http://u; }} {} }}",
                          row.logs ? "nginx.log combined buffer=64k" : "off", upstream, port, row.tls ? "ssl" : "",
                          repeated(row.morePaths, "location /p{} {{ proxy_pass http://u; }}\n"))),
            port};
}

Server startHaproxy(const std::filesystem::path& folder, const Case& row, std::uint16_t upstream) {
    const std::uint16_t port = test::Port{}.number();
    const QString both =
        saved(folder / "both.pem", test::readFile(folder / "cert.pem") + test::readFile(folder / "key.pem"));
    const std::string config = std::format(
        "global\n nbthread 1\n maxconn 3000\nlisten proxy\n mode http\n timeout connect 5s\n timeout client 30s\n"
        " timeout server 30s\n http-reuse always\n bind 127.0.0.1:{} {}\n server u 127.0.0.1:{}\n",
        port, row.tls ? "ssl crt " + both.toStdString() : "", upstream);
    return {lastProcessor, {"/usr/sbin/haproxy", "-f", saved(folder / "haproxy.cfg", config)}, port};
}

Server startGateway(const std::filesystem::path& folder, const Case& row, std::uint16_t upstream) {
    const std::uint16_t port = test::Port{}.number();
    const std::string config = std::format(
        "service: bench\nagent: {{listen: '127.0.0.1:0', state_dir: state}}\n"
        "resources: {{r: {{timeout: 10s, limit: {{algorithm: token_bucket, rate: 10000000/s}}, bulkhead: "
        "{{concurrency: 2000}}, breaker: {{}}, retry: {{}}}}}}\n"
        "routes: {{r: {{pools: {{production: {{endpoints: 'http://127.0.0.1:{}'}}}}}}}}\n"
        "gateway: {{listen: '127.0.0.1:{}', threads: 1, tls: {}, access_log: {}, paths: [{} {{route: r}}]}}\n",
        upstream, port, row.tls ? "{cert: cert.pem, key: key.pem}" : "off", row.logs ? "gateway.log" : "off",
        repeated(row.morePaths, "{{prefix: /p{}, route: r}},\n"));
    return {lastProcessor, {BIN_DIR "/switchyard-gateway", "--config", saved(folder / "gateway.yaml", config)}, port};
}

double requestsPerCpuSecond(const Server& proxy, const Case& row, const QString& script, int seconds) {
    const double before = proxy.cpuSeconds();
    QStringList arguments{"-c",
                          otherProcessors,
                          "wrk",
                          "-t1",
                          "-c",
                          QString::number(row.connections),
                          "-d",
                          QString::number(seconds),
                          "--timeout",
                          "10s",
                          "-s",
                          script,
                          toQString(std::format("http{}://127.0.0.1:{}{}", row.tls ? "s" : "", proxy.port, row.path))};
    const QString report = test::runProgram("taskset", arguments).output;
    const double requests = report.section(" requests in", 0, 0).section(' ', -1).toDouble();
    if (requests == 0 || report.contains("errors") || report.contains("Non-2xx")) {
        throw std::runtime_error{std::format("{}: requests failed:\n{}", row.name, report.toStdString())};
    }
    return requests / (proxy.cpuSeconds() - before);
}

void compare(const std::filesystem::path& folder, const Case& row, std::uint16_t upstream) {
    const std::array proxies{startGateway(folder, row, upstream), startHaproxy(folder, row, upstream),
                             startNginx(folder, row, upstream)};
    const QString script = saved(folder / "wrk.lua", row.script);
    std::array<std::vector<double>, 3> rates;
    std::vector<double> ratios;
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t index = 0; index < proxies.size(); ++index) {
            rates.at(index).push_back(requestsPerCpuSecond(proxies.at(index), row, script, 2));
        }
        ratios.push_back(rates[0].back() /
                         std::max(row.logs || row.morePaths > 0 ? 0 : rates[1].back(), rates[2].back()));
    }
    std::println("{:<44}{:>9.0f}{:>9.0f}{:>9.0f}{:>7.2f}", row.name, percentile(rates[0], 0.5),
                 percentile(rates[1], 0.5), percentile(rates[2], 0.5), percentile(ratios, 0.5));
}

bool measure(const std::filesystem::path& folder, std::string_view only) {
    switchyard::allowAllFiles();
    test::writeFile(folder / "10k", std::string(10 << 10, 'x'));
    test::writeFile(folder / "1m", std::string(1 << 20, 'x'));
    const std::uint16_t port = test::Port{}.number();
    const Server upstream{
        otherProcessors,
        nginxWith(folder, "upstream",
                  std::format("access_log off; sendfile on; open_file_cache max=10; server {{ listen 127.0.0.1:{} "
                              "backlog=4096; root .; location /1k {{ return 200 {}; }} }}",
                              port, std::string(1024, 'x'))),
        port};
    if (!test::makeCertificate(toQString(folder.string()))) {
        return false;
    }
    std::print(
        "Requests per CPU-second, median of {} rounds. The ratio is to the faster peer; the first row must reach 0.9, "
        "and\n"
        "aims at 1.25. HAProxy keeps no log and has no paths, so it is left out of the ratio in those rows.\n",
        rounds);
    std::println("{:<44}{:>9}{:>9}{:>9}{:>7}", "", "gateway", "HAProxy", "nginx", "ratio");
    for (const Case& row :
         {Case{.name = "1 KB replies, 64 connections"}, Case{.name = "640 connections", .connections = 640},
          Case{.name = "1 connection", .connections = 1}, Case{.name = "10 KB replies", .path = "/10k"},
          Case{.name = "1 MB replies", .connections = 8, .path = "/1m"},
          Case{.name = "POST of 1 KB, with 12 headers",
               .script = "wrk.method = 'POST'; wrk.body = string.rep('x', 1024); for i = 1, 12 do "
                         "wrk.headers['X-Some-Header-' .. i] = string.rep('v', 8 * i) end"},
          Case{.name = "A new connection for each request",
               .connections = 16,
               .script = "wrk.headers['Connection'] = 'close'"},
          Case{.name = "TLS", .tls = true}, Case{.name = "With an access log", .logs = true},
          Case{.name = "1,000 paths", .morePaths = 1000}}) {
        if (std::string_view{row.name}.contains(only)) {
            compare(folder, row, port);
        }
    }
    return true;
}

}  // namespace
}  // namespace switchyard::bench

/// An argument picks the rows that have that text.
int main(int argc, char** argv) {
    const QCoreApplication application{argc, argv};
    return switchyard::bench::runInScratchFolder([&](const std::filesystem::path& folder) {
        return switchyard::bench::measure(folder, argc > 1 ? argv[1] : "");
    });
}
