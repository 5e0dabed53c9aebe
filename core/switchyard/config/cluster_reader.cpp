#include <switchyard/config/cluster_reader.h>

#include <switchyard/config/listen_reader.h>

namespace switchyard {
namespace {

void readWithLogin(const Field& field, std::vector<Field::Key> keys, LoginConfig& login,
                   const std::filesystem::path& folder) {
    if (const Node* secret = field.node().find("password")) {
        Field{*secret, field.path()}.refuse("this file holds no secrets; use password_env or password_file");
    }
    keys.insert(keys.end(), {{"user", into(login.user, &Field::text)},
                             {"password_env", into(login.passwordEnv, &Field::text)},
                             {"password_file", intoPath(login.passwordFile, folder)},
                             {"ca_file", intoPath(login.caFile, folder)},
                             {"cert", intoPath(login.cert, folder)},
                             {"key", intoPath(login.key, folder)},
                             {"allow_clear_text", into(login.allowClearText, &Field::boolean)}});
    field.readKeys(keys);
}

EtcdConfig readEtcd(const Field& field, const std::filesystem::path& folder) {
    if (field.node().kind != Node::Kind::Map) {
        field.refuse("write etcd: {endpoints: [URL]}, or etcd: off");
    }
    EtcdConfig etcd;
    readWithLogin(field,
                  {{"endpoints", into(etcd.endpoints, &Field::texts), true},
                   {"prefix", into(etcd.prefix, &Field::text)},
                   {"required", into(etcd.required, &Field::boolean)},
                   {"start_wait", into(etcd.startWait, &Field::duration)},
                   {"timeout", into(etcd.timeout, &Field::duration)},
                   {"check_every", into(etcd.checkEvery, &Field::duration)},
                   {"advertise", into(etcd.advertise, &Field::text)},
                   {"advertise_env", into(etcd.advertiseEnv, &Field::text)}},
                  etcd.login, folder);
    return etcd;
}

RedisConfig readRedis(const Field& field, const std::filesystem::path& folder) {
    if (field.node().kind != Node::Kind::Map) {
        field.refuse("write redis: {url: redis://HOST:PORT}, or redis: off");
    }
    RedisConfig redis;
    readWithLogin(field,
                  {{"url", into(redis.url, &Field::text), true},
                   {"prefix", into(redis.prefix, &Field::text)},
                   {"timeout", into(redis.timeout, &Field::duration)},
                   {"start_share", into(redis.startShare, &Field::percent)},
                   {"hold_share", into(redis.holdShare, &Field::duration)}},
                  redis.login, folder);
    return redis;
}

}  // namespace

ClusterConfig readCluster(const Field& field, const std::filesystem::path& folder) {
    ClusterConfig cluster;
    if (!field.isOff()) {
        field.readKeys(
            {{"etcd", intoUnlessOff(cluster.etcd, [&](const Field& value) { return readEtcd(value, folder); })},
             {"redis", intoUnlessOff(cluster.redis, [&](const Field& value) { return readRedis(value, folder); })}});
    }
    return cluster;
}

}  // namespace switchyard
