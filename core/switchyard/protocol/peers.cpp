#include <switchyard/protocol/peers.h>

#include <switchyard/policy/validate.h>
#include <switchyard/protocol/json_reading.h>

namespace switchyard {

json::object toJson(const Peer& peer) {
    return {{"service", peer.service}, {"instance", peer.instance}, {"boot", peer.boot}, {"url", peer.url}};
}

Peer peerFrom(const json::value& value) {
    return {wire::textAt(value, "service"), wire::textAt(value, "instance"), wire::textAt(value, "boot"),
            wire::textAt(value, "url")};
}

std::string encodePeers(const Peers& peers) {
    json::array list;
    for (const Peer& peer : peers.agents) {
        list.emplace_back(toJson(peer));
    }
    return toText(json::object{{"peers", std::move(list)}, {"stale", peers.stale}});
}

Peers decodePeers(std::string_view text) {
    const json::value root = parseJson(text);
    if (!wire::member(root, "peers").is_array()) {
        throw InvalidValue{{}, "it is not an agent's answer"};
    }
    Peers peers{.stale = wire::flagAt(root, "stale")};
    std::ranges::transform(wire::itemsOf(wire::member(root, "peers")), std::back_inserter(peers.agents), peerFrom);
    return peers;
}

}  // namespace switchyard
