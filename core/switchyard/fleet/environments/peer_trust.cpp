#include <switchyard/fleet/environments/peer_trust.h>

#include <switchyard/fleet/words.h>
#include <switchyard/policy/validate.h>

#include <QUrl>

namespace switchyard::fleet {
namespace {

bool isAmong(const QString& host, const QStringList& places) {
    const std::optional<IpAddress> address = parseIpAddress(host.toStdString());
    return std::ranges::any_of(places, [&](const QString& place) {
        if (const auto range = AddressRange::parse(place.toStdString())) {
            return address && range->contains(*address);
        }
        return !address && (place.startsWith("*.") ? host.endsWith(place.mid(1)) : host == place);
    });
}

/// Null if none covers it.
const Seed* sponsorOf(const Peer& peer, const QString& url, const std::vector<const Seed*>& seeds) {
    for (const bool ofItsService : {true, false}) {
        for (const Seed* seed : seeds) {
            if ((seed->service == peer.service) == ofItsService && isCovered(url, seed->entry)) {
                return seed;
            }
        }
    }
    return nullptr;
}

}  // namespace

bool isCovered(const QString& url, const AgentEntry& seed) {
    const Passage& passage = seed.access.passage;
    const QUrl found{url};
    const QUrl given{seed.access.url};
    const bool hasTls = found.scheme() == "https";
    if (!hasTls && given.scheme() == "https") {
        return false;
    }
    if (!seed.discoverIn.isEmpty()) {
        return isAmong(found.host(), seed.discoverIn);
    }
    // The system's authorities vouch for any name that a stranger owns.
    return (hasTls && passage.namesWhomToTrust()) ||
           (isLoopback(found.host().toStdString()) && isLoopback(given.host().toStdString()) &&
            passage.socks5.isEmpty());
}

Roster::Members peersOf(std::span<const Seed> seeds, const Peers& peers, const std::set<std::string>& knownBoots) {
    Roster::Members members;
    for (const Peer& peer : peers.agents) {
        if (knownBoots.contains(peer.boot)) {
            continue;
        }
        std::vector<const Seed*> looking;
        for (const Seed& seed : seeds) {
            if (seed.entry.discovers && (seed.entry.service.empty() || seed.entry.service == peer.service)) {
                looking.push_back(&seed);
            }
        }
        const auto url = normaliseUrl(QString::fromStdString(peer.url));
        if (looking.empty() || !url || isSource(*url)) {
            continue;
        }
        const Seed* sponsor = sponsorOf(peer, *url, looking);
        Roster::Member& member = members[*url];
        if (sponsor != nullptr) {
            member = {sponsor->entry, sponsor->origin};
        } else {
            member = {{.forgetAfter = {}},
                      looking.front()->origin,
                      Words::tr("etcd lists it, but the environment's trust does not cover it, so it is sent no token; "
                                "add it, or give a ca_file or discover")};
        }
        member.entry.access.url = *url;
        member.entry.service = peer.service;
    }
    return members;
}

ByName<const AgentView*> informantsIn(const Snapshot& snapshot) {
    ByName<const AgentView*> informants;
    for (const AgentView& agent : snapshot.agents) {
        if (const std::optional<ClusterStatus>& cluster = agent.setup->cluster;
            cluster && agent.health == Health::Live) {
            const AgentView*& chosen = informants[cluster->id];
            chosen = chosen != nullptr && (chosen->setup->isInSync() || !cluster->inSync) ? chosen : &agent;
        }
    }
    return informants;
}

}  // namespace switchyard::fleet
