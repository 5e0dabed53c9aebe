#include "support/servers.h"

#include <switchyard/net/tls.h>

#include "support/rest.h"
#include "support/suite.h"
#include "support/wire.h"

#include <csignal>

namespace switchyard::test {
namespace {

QString outputOf(const QString& program, const QStringList& arguments) {
    const Ran ran = runProgram(program, arguments);
    if (ran.code != 0) {
        throw std::runtime_error{(program + ": " + ran.output + ran.errors).toStdString()};
    }
    return ran.output.trimmed();
}

}  // namespace

Etcd::Etcd(std::size_t members, QString certificates, QStringList options)
    : certificates_{std::move(certificates)}, options_{std::move(options)}, processes_(members) {
    for (const std::vector<Port> ports(2 * members); const Port& port : ports) {
        if (peerUrls_.size() < members) {
            peerUrls_.push_back(port.url());
        } else {
            urls_.push_back(port.url().insert(4, certificates_.isEmpty() ? "" : "s"));
        }
    }
    startAll();
}

ClusterConfig Etcd::freshFleet() {
    return {
        .etcd = EtcdConfig{
            .endpoints = urls_, .prefix = "/test-" + std::to_string(++fleets_), .timeout = 1s, .checkEvery = 300ms}};
}

QStringList Etcd::identityOf(std::size_t member) const {
    QStringList peers;
    for (const std::string& url : peerUrls_) {
        peers << QString{"m%1=%2"}.arg(peers.size()).arg(url.c_str());
    }
    return {QString{"--name=m%1"}.arg(member), "--data-dir=" + folder_.filePath(QString::number(member)),
            "--initial-cluster=" + peers.join(','), "--initial-advertise-peer-urls=" + toQString(peerUrls_[member])};
}

void Etcd::start(std::size_t member) {
    QStringList arguments = identityOf(member) + options_;
    arguments << "--listen-peer-urls=" + toQString(peerUrls_[member])
              << "--listen-client-urls=" + toQString(urls_[member])
              << "--advertise-client-urls=" + toQString(urls_[member]) << "--heartbeat-interval=50"
              << "--election-timeout=500" << "--bcrypt-cost=4" << "--logger=zap"
              << "--log-outputs=" + folder_.filePath("log");
    if (!certificates_.isEmpty()) {
        arguments << "--cert-file=" + certificates_ + "/cert.pem" << "--key-file=" + certificates_ + "/key.pem";
    }
    processes_.at(member) = std::make_unique<Daemon>("etcd", arguments);
}

void Etcd::killAll() { std::ranges::fill(processes_, nullptr); }

void Etcd::startAll() {
    for (std::size_t member = 0; member < processes_.size(); ++member) {
        if (!processes_[member]) {
            start(member);
        }
    }
    std::ignore = leader();
}

void Etcd::freeze(std::size_t member, bool frozen) const { processes_.at(member)->signal(frozen ? SIGSTOP : SIGCONT); }

std::size_t Etcd::leader() const {
    Rest rest{certificates_.isEmpty() ? nullptr : net::makeClientTls((certificates_ + "/cert.pem").toStdString())};
    std::size_t member = 0;
    const auto leads = [&] {
        member = (member + 1) % urls_.size();
        const RestReply status =
            processes_[member] ? rest.send("POST", urls_[member] + "/v3/maintenance/status", {}, "{}") : RestReply{};
        return status.status == 200 && status.at("/leader") == status.at("/header/member_id");
    };
    if (!QTest::qWaitFor(leads, patience)) {
        throw std::runtime_error{"etcd has no leader: " + readFile(folder_.filePath("log").toStdString())};
    }
    return member;
}

QString Etcd::control(const QStringList& arguments) const {
    const QStringList trust =
        certificates_.isEmpty() ? QStringList{} : QStringList{"--cacert=" + certificates_ + "/cert.pem"};
    return outputOf("etcdctl", QStringList{"--endpoints=" + toQString(urls_.front())} + trust + arguments);
}

void Etcd::restore() {
    killAll();
    QDir{folder_.filePath("0")}.removeRecursively();
    control(QStringList{"snapshot", "restore", folder_.filePath("backup")} + identityOf(0));
    startAll();
}

Redis::Redis(QStringList options) : options_{std::move(options)}, port_{Port{}.number()} { start(); }

ClusterConfig Redis::config() const {
    return {.redis = RedisConfig{.url = "redis://127.0.0.1:" + std::to_string(port_)}};
}

void Redis::start() {
    QStringList arguments{"--bind", "127.0.0.1", "--save", "", "--dir", folder_.path()};
    for (const QString& option : options_) {
        arguments << (option == "@" ? QString::number(port_) : option);
    }
    std::ignore = process_.emplace("redis-server", arguments).await("Ready to accept");
}

void Redis::freeze(bool frozen) const {
    if (process_) {
        process_->signal(frozen ? SIGSTOP : SIGCONT);
    }
}

QString Redis::control(const QStringList& arguments) const {
    return outputOf("redis-cli", QStringList{"-h", "127.0.0.1", "-p", QString::number(port_)} + arguments);
}

}  // namespace switchyard::test
