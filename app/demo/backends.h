#pragma once

#include "child_process.h"

#include <memory>

namespace switchyard::demo {

/// Three members of etcd and a Redis, from the PATH, on free loopback ports. For one thread, which must last as long
/// as they should. A `target` is `etcd`, `etcd-1` to `etcd-3`, or `redis`.
class Backends {
public:
    /// Starts them with no data. Throws if one is not installed.
    explicit Backends(const std::filesystem::path& folder);

    /// The `cluster` section of an instance's config.
    [[nodiscard]] std::string config() const;
    [[nodiscard]] const std::vector<std::string>& etcdUrls() const { return etcdUrls_; }

    /// Each returns whether the target is one of them.
    bool kill(std::string_view target);
    /// Starts those that are not running: etcd with its data, Redis with none.
    bool start(std::string_view target);

private:
    struct Server {
        std::string name;
        ChildProcess::Launch launch;
        std::unique_ptr<ChildProcess> process{};
    };

    [[nodiscard]] std::vector<Server*> find(std::string_view target);

    std::vector<std::string> etcdUrls_;
    std::string redisPort_;
    std::vector<Server> servers_;
};

}  // namespace switchyard::demo
