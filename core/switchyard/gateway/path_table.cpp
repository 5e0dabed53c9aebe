#include <switchyard/gateway/path_table.h>

#include <switchyard/base/text.h>
#include <switchyard/gateway/answers.h>

namespace switchyard::gateway {

PathTable::PathTable(GatewayConfig config, ClientConfig client, Service& service, std::shared_ptr<AccessLog> log)
    : config_{std::move(config)}, client_{std::move(client)}, log_{std::move(log)} {
    for (const std::string& range : config_.trusted) {
        if (const std::optional<AddressRange> parsed = AddressRange::parse(range)) {
            trusted_.push_back(*parsed);
        }
    }
    for (const GatewayPath& source : config_.paths) {
        const std::string key = matchKeyOf(readRequestPath(source.prefix).value_or(RequestPath{}));
        Path path{source, service.guard(source.resourceName())};
        if (!source.route.empty()) {
            path.route = service.route(source.route, source.resourceName());
        }
        if (source.fallback) {
            path.fallback = responseOf(*source.fallback);
        }
        path.segmentsToStrip = source.stripPrefix ? static_cast<std::size_t>(std::ranges::count(key, '/')) : 0;
        longestKey_ = std::max(longestKey_, key.size());
        paths_[lowerCased(source.host.substr(source.host.starts_with('*') ? 1 : 0))].emplace(key, std::move(path));
    }
}

const Path* PathTable::findAt(std::string_view host, std::string_view key) const {
    const auto site = paths_.find(host);
    if (site == paths_.end()) {
        return nullptr;
    }
    while (true) {
        if (const auto found = site->second.find(key); found != site->second.end()) {
            return &found->second;
        }
        if (key.empty()) {
            return nullptr;
        }
        key = key.substr(0, key.rfind('/', longestKey_));
    }
}

const Path* PathTable::find(std::string_view host, const RequestPath& path) const {
    const std::string key = matchKeyOf(path);
    while (true) {
        if (const Path* found = findAt(host, key); found != nullptr || host.empty()) {
            return found;
        }
        host.remove_prefix(std::min(host.find('.', 1), host.size()));
    }
}

}  // namespace switchyard::gateway
