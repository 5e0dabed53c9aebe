#include <switchyard/config/gateway_reader.h>

#include <switchyard/config/listen_reader.h>

namespace switchyard {
namespace {

std::string readBody(const Field& field) {
    if (field.node().kind == Node::Kind::List || field.node().kind == Node::Kind::Map) {
        field.refuse("a body of JSON goes in quotes, as in body: '[]'");
    }
    return field.text();
}

GatewayFallback readFallback(const Field& field) {
    GatewayFallback fallback;
    field.readKeys({{"status", into(fallback.status, &Field::smallInteger), true},
                    {"body", into(fallback.body, readBody)},
                    {"headers", into(fallback.headers, byName(&Field::text))},
                    {"methods", into(fallback.methods, &Field::texts)}});
    return fallback;
}

std::vector<GatewayPath> readPaths(const Field& list) {
    std::vector<GatewayPath> paths;
    for (const Field& item : list.items()) {
        GatewayPath& path = paths.emplace_back();
        item.readKeys({{"host", into(path.host, &Field::text)},
                       {"prefix", into(path.prefix, &Field::text)},
                       {"resource", into(path.resource, &Field::text)},
                       {"route", into(path.route, &Field::text)},
                       {"to", into(path.to, &Field::text)},
                       {"strip_prefix", into(path.stripPrefix, &Field::boolean)},
                       {"keep_host", into(path.keepHost, &Field::boolean)},
                       {"stream", into(path.stream, &Field::boolean)},
                       {"fallback", intoUnlessOff(path.fallback, readFallback)}});
    }
    return paths;
}

}  // namespace

GatewayConfig readGateway(const Field& field, const std::filesystem::path& folder) {
    const auto logFile = [&folder](const Field& value) {
        const std::string& name = value.text();
        if (name.empty() || name == "on" || name == "true" || name == "yes") {
            value.refuse("expected the name of a file, stdout or off");
        }
        return name == GatewayConfig::standardOutput || name == "-"
                   ? std::filesystem::path{GatewayConfig::standardOutput}
                   : folder / name;
    };
    GatewayConfig gateway;
    field.readKeys(
        {{"listen", intoListen(gateway.listen)},
         {"tls", intoUnlessOff(gateway.tls, [&](const Field& value) { return readTlsFiles(value, folder); })},
         {"trusted", into(gateway.trusted, &Field::texts)},
         {"trusted_headers", into(gateway.trustedHeaders, &Field::texts)},
         {"threads", into(gateway.threads, &Field::smallInteger)},
         {"access_log", intoUnlessOff(gateway.accessLog, logFile)},
         {"max_connections", into(gateway.maxConnections, &Field::smallInteger)},
         {"client_timeout", into(gateway.clientTimeout, &Field::duration)},
         {"idle_timeout", into(gateway.idleTimeout, &Field::duration)},
         {"shutdown_timeout", into(gateway.shutdownTimeout, &Field::duration)},
         {"paths", into(gateway.paths, readPaths), true}});
    return gateway;
}

}  // namespace switchyard
