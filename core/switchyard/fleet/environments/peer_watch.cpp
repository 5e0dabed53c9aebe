#include <switchyard/fleet/environments/peer_watch.h>

namespace switchyard::fleet {

PeerWatch::PeerWatch(Fleet& fleet, SeedAt seedAt, Roster::IsTaken isTaken)
    : fleet_{&fleet}, seedAt_{std::move(seedAt)}, roster_{fleet, std::move(isTaken)} {
    connect(fleet_, &Fleet::snapshotChanged, this, &PeerWatch::look);
}

void PeerWatch::look() {
    for (const auto& [id, agent] : informantsIn(*fleet_->snapshot())) {
        if (Cluster& cluster = clusters_[id]; cluster.nextRead.hasExpired()) {
            cluster.nextRead = QDeadlineTimer::Forever;
            read(id, agent->url);
        }
    }
    roster_.forgetDeparted();
}

void PeerWatch::read(const std::string& id, const std::string& url) {
    fleet_->read(url, "/v1/peers", this, [this, id](const std::expected<std::string, std::string>& text) {
        Cluster& cluster = clusters_.at(id);
        try {
            cluster.peers = decodePeers(text.value_or(""));
        } catch (const InvalidValue&) {
            cluster.peers.stale = true;
        }
        cluster.nextRead.setRemainingTime(2000 + (2 * std::ssize(cluster.peers.agents)));
        review();
    });
}

std::set<std::string> PeerWatch::noteSeeds() {
    std::set<std::string> boots;
    for (const AgentView& agent : fleet_->snapshot()->agents) {
        const QString url = QString::fromStdString(agent.url);
        const std::optional<ClusterStatus>& cluster = agent.setup->cluster;
        if (std::optional<Seed> seed = cluster ? seedAt_(url) : std::nullopt) {
            seed->service = agent.identity.service;
            for (auto& [id, earlier] : clusters_) {
                earlier.seeds.erase(url);
            }
            clusters_[cluster.value().id].seeds[url] = std::move(*seed);
            boots.insert(agent.identity.boot);
        }
    }
    return boots;
}

void PeerWatch::review() {
    for (auto& [id, cluster] : clusters_) {
        std::erase_if(cluster.seeds, [this](const auto& seed) { return !seedAt_(seed.first); });
    }
    const std::set<std::string> given = noteSeeds();
    ByName<const AgentView*> agents;
    for (const AgentView& agent : fleet_->snapshot()->agents) {
        agents.emplace(agent.url, &agent);
    }
    Roster::Members members;
    std::set<QString> origins;
    for (const auto& [id, cluster] : clusters_) {
        // A lease lapses while its holder is cut off from etcd, so an agent stays for as long as it may be there.
        Peers peers = cluster.peers;
        for (const auto& [url, member] : roster_.listed()) {
            const auto found = agents.find(url.toStdString());
            const AgentView* agent = found == agents.end() ? nullptr : found->second;
            if (agent != nullptr && agent->setup->cluster.value_or(ClusterStatus{}).id == id &&
                (agent->health == Health::Live || peers.stale)) {
                peers.agents.push_back({agent->identity.service, agent->name(), agent->identity.boot, agent->url});
            }
        }
        const std::vector<Seed> seeds{std::from_range, std::views::values(cluster.seeds)};
        origins.insert_range(seeds | std::views::transform(&Seed::origin));
        members.merge(peersOf(seeds, peers, given));
    }
    roster_.withdraw([&](const QString& url) { return !members.contains(url) && !origins.contains(originOf(url)); });
    roster_.take(std::move(members), "etcd");
}

}  // namespace switchyard::fleet
