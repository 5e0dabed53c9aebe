#include "backends.h"

#include "shop.h"

#include <switchyard/base/text.h>
#include <switchyard/net/http_server.h>

#include <format>
#include <ranges>

namespace switchyard::demo {
namespace {

std::vector<std::string> freePorts(std::size_t count) {
    net::EventLoop loop{"ports"};
    std::vector<std::unique_ptr<net::HttpServer>> holders;
    std::vector<std::string> ports;
    while (ports.size() < count) {
        holders.emplace_back(new net::HttpServer{loop, {}, [](const std::shared_ptr<net::Exchange>& /*none*/) {}});
        ports.push_back(std::to_string(holders.back()->port()));
    }
    loop.stop();
    return ports;
}

std::filesystem::path installed(const std::string& program, std::string_view package) {
    const char* path = std::getenv("PATH");
    for (const auto folder : std::views::split(std::string_view{path == nullptr ? "" : path}, ':')) {
        if (std::filesystem::path file = std::filesystem::path{std::string_view{folder}} / program; exists(file)) {
            return file;
        }
    }
    throw std::runtime_error{std::format("--cluster needs {}, which Debian's package {} has", program, package)};
}

}  // namespace

Backends::Backends(const std::filesystem::path& folder) {
    constexpr std::size_t members = 3;
    std::filesystem::remove_all(folder);
    std::filesystem::create_directories(folder);
    const std::vector<std::string> ports = freePorts((2 * members) + 1);
    const auto peerUrl = [&](std::size_t member) { return "http://127.0.0.1:" + ports[members + member]; };
    std::vector<std::string> peers;
    for (std::size_t member = 0; member < members; ++member) {
        etcdUrls_.push_back("http://127.0.0.1:" + ports[member]);
        peers.push_back(std::format("etcd-{}={}", member + 1, peerUrl(member)));
    }
    for (std::size_t member = 0; member < members; ++member) {
        const std::string name = std::format("etcd-{}", member + 1);
        servers_.push_back(
            {name,
             {.program = installed("etcd", "etcd-server"),
              .arguments = {"--name", name, "--data-dir", folder / name, "--initial-cluster", joinedBy(peers, ","),
                            "--listen-peer-urls", peerUrl(member), "--initial-advertise-peer-urls", peerUrl(member),
                            "--listen-client-urls", etcdUrls_[member], "--advertise-client-urls", etcdUrls_[member]},
              .log = folder / (name + ".log")}});
    }
    redisPort_ = ports.back();
    servers_.push_back({"redis",
                        {.program = installed("redis-server", "redis-server"),
                         .arguments = {"--bind", "127.0.0.1", "--port", redisPort_, "--save", "", "--dir", folder,
                                       "--logfile", "redis.log"},
                         .log = folder / "redis.log"}});
    start("redis");
    start("etcd");
}

std::string Backends::config() const {
    return std::format(
        "cluster:\n  etcd: {{endpoints: [\"{}\"], timeout: 1s, check_every: 2s}}\n  redis: {{url: "
        "\"redis://127.0.0.1:{}\"}}\n",
        joinedBy(etcdUrls_, "\", \""), redisPort_);
}

std::vector<Backends::Server*> Backends::find(std::string_view target) {
    std::vector<Server*> found;
    for (Server& server : servers_) {
        if (isNamedBy(server.name, target)) {
            found.push_back(&server);
        }
    }
    return found;
}

bool Backends::kill(std::string_view target) {
    for (Server* server : find(target)) {
        server->process.reset();
    }
    return !find(target).empty();
}

bool Backends::start(std::string_view target) {
    for (Server* server : find(target)) {
        if (!server->process) {
            server->process = std::make_unique<ChildProcess>(server->launch);
        }
    }
    return !find(target).empty();
}

}  // namespace switchyard::demo
