#pragma once

#include <switchyard/policy/cluster_config.h>

#include "support/programs.h"

#include <QTemporaryDir>

#include <memory>

// Debian's etcd and Redis on free loopback ports. Whatever does not come up, or is refused, throws.
namespace switchyard::test {

class Etcd {
public:
    /// With a folder that has `cert.pem` and `key.pem`, clients speak TLS.
    explicit Etcd(std::size_t members = 3, QString certificates = {}, QStringList options = {});

    [[nodiscard]] const std::vector<std::string>& urls() const { return urls_; }
    /// Of a prefix that has not been used, with short waits.
    [[nodiscard]] ClusterConfig freshFleet();

    void start(std::size_t member);
    void kill(std::size_t member) { processes_.at(member).reset(); }
    void killAll();
    void startAll();
    void freeze(std::size_t member, bool frozen) const;
    [[nodiscard]] qint64 processOf(std::size_t member) const { return processes_.at(member)->id(); }
    /// Waits for there to be one.
    [[nodiscard]] std::size_t leader() const;

    /// Runs etcdctl on the first member, and returns what it prints.
    QString control(const QStringList& arguments) const;  // NOLINT(modernize-use-nodiscard): most print only OK
    /// For one member alone.
    void backUp() const { control({"snapshot", "save", folder_.filePath("backup")}); }
    void restore();

private:
    [[nodiscard]] QStringList identityOf(std::size_t member) const;

    QTemporaryDir folder_;
    QString certificates_;
    QStringList options_;
    std::vector<std::string> urls_;
    std::vector<std::string> peerUrls_;
    std::vector<std::unique_ptr<Daemon>> processes_;
    int fleets_ = 0;
};

class Redis {
public:
    /// `@` in an option stands for the port.
    explicit Redis(QStringList options = {"--port", "@"});

    [[nodiscard]] std::uint16_t port() const { return port_; }
    [[nodiscard]] ClusterConfig config() const;
    /// With no data.
    void start();
    void kill() { process_.reset(); }
    void freeze(bool frozen) const;
    /// Runs redis-cli, and returns what it prints.
    QString control(const QStringList& arguments) const;  // NOLINT(modernize-use-nodiscard): most print only OK

private:
    QTemporaryDir folder_;
    QStringList options_;
    std::uint16_t port_;
    std::optional<Daemon> process_;
};

}  // namespace switchyard::test
