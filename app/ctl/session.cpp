#include "session.h"

#include <switchyard/base/text.h>
#include <switchyard/fleet/environments/discovery.h>
#include <switchyard/fleet/environments/keychain.h>
#include <switchyard/fleet/environments/peer_trust.h>

#include <QCoreApplication>
#include <QTimer>

#include <format>

namespace switchyard::ctl {
namespace {

using fleet::AgentView;
using fleet::Health;

constexpr const char* keychainExcuse = "waiting for the keychain";

template <class Value>
Value orMisuse(const char* option, const std::expected<Value, QString>& parsed) {
    if (!parsed) {
        throw Misuse{std::format("{}: {}", option, parsed.error().toStdString())};
    }
    return *parsed;
}

void applyTrust(const Options& options, fleet::Passage& passage) {
    if (!options.caFile.empty() || !options.fingerprints.empty()) {
        passage.caFile = QString::fromStdString(options.caFile);
        passage.fingerprints.clear();
        for (const std::string& typed : options.fingerprints) {
            passage.fingerprints << orMisuse("--fingerprint", fleet::parseFingerprint(QString::fromStdString(typed)));
        }
    }
}

QString urlOf(const std::string& typed, const Options& options) {
    fleet::Passage trust;
    applyTrust(options, trust);
    return orMisuse("--agent", fleet::normaliseUrl(QString::fromStdString(typed), trust));
}

/// Null if it does not list it. With no scheme, either will do.
const fleet::AgentEntry* entryFor(const std::string& typed, const Options& options,
                                  const fleet::EnvironmentFile& environment) {
    const QString url = urlOf(typed, options);
    const bool bare = !typed.contains("://");
    const auto listed = std::ranges::find_if(environment.agents, [&](const auto& entry) {
        return entry.access.url == url || (bare && entry.access.url.section("://", 1) == url.section("://", 1));
    });
    return listed == environment.agents.end() ? nullptr : &*listed;
}

/// An address that the environment lists keeps its trust and its tunnel.
std::vector<fleet::AgentEntry> agentsNamed(const Options& options, const fleet::EnvironmentFile& environment) {
    std::map<QString, fleet::AgentEntry> named;
    for (const std::string& typed : options.agents) {
        const fleet::AgentEntry* listed = entryFor(typed, options, environment);
        const QString url = listed == nullptr ? urlOf(typed, options) : listed->access.url;
        if (listed == nullptr && !environment.name.isEmpty()) {
            throw Refusal{std::format("{} does not list {}", environment.file.toStdString(), url.toStdString())};
        }
        fleet::AgentEntry& entry = named[url] = listed == nullptr ? fleet::AgentEntry{{url}} : *listed;
        entry.access.token = qgetenv(qPrintable(entry.tokenVariable)).trimmed();
    }
    std::vector<fleet::AgentEntry> agents;
    agents.reserve(named.size());
    for (auto& [url, entry] : named) {
        agents.push_back(std::move(entry));
    }
    return agents;
}

Peers askForPeers(fleet::Fleet& fleet, const AgentView& agent) {
    std::optional<std::expected<std::string, std::string>> answer;
    fleet.read(agent.url, "/v1/peers", &fleet, [&answer](auto text) { answer = std::move(text); });
    waitUntil([&answer] { return answer.has_value(); });
    const std::expected<std::string, std::string> text = answer.value_or("");
    try {
        return decodePeers(text.value_or(""));
    } catch (const InvalidValue& error) {
        throw Refusal{std::format("{} did not list the other agents ({}); --no-discover goes on without them",
                                  agent.name(), text.error_or(error.what()))};
    }
}

}  // namespace

void waitUntil(const std::function<bool()>& condition) {
    while (!condition()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

fleet::EnvironmentFile chooseAgents(const Options& options) {
    const QString name = options.environment.empty() ? qEnvironmentVariable("SWITCHYARD_ENV")
                                                     : QString::fromStdString(options.environment);
    fleet::Passage trust;
    applyTrust(options, trust);
    fleet::EnvironmentFile environment;
    try {
        environment = name.isEmpty() ? environment : fleet::loadEnvironment(name, trust);
    } catch (const ConfigError& error) {
        // Even beside --agent, since that file may say how the agent is to be treated.
        throw Refusal{std::format("{}{}", options.environment.empty() ? "SWITCHYARD_ENV: " : "", error.what())};
    }
    const bool isElsewhere = options.environment.empty() && !options.agents.empty() &&
                             std::ranges::none_of(options.agents, [&](const std::string& typed) {
                                 return entryFor(typed, options, environment);
                             });
    if (name.isEmpty() || isElsewhere) {
        environment = fleet::loadSavedAgents(fleet::savedAgentsFile());
    }
    for (fleet::AgentEntry& entry : environment.agents) {
        entry.access.token = environment.tokenFromVariable(entry);
    }
    if (!options.agents.empty()) {
        environment.agents = agentsNamed(options, environment);
    }
    if (environment.agents.empty()) {
        throw Misuse{name.isEmpty() ? "no agents are known; give --agent URL or --env NAME"
                                    : environment.file.toStdString() + " lists no agents"};
    }
    for (fleet::AgentEntry& entry : environment.agents) {
        applyTrust(options, entry.access.passage);
    }
    return environment;
}

Session::Session(const Options& options, Need need) : options_{&options}, environment_{chooseAgents(options)} {
    connect();
    narrow();
    for (const AgentView& agent : snapshot_->agents) {
        if (agent.health != Health::Live && agent.health != Health::Duplicate) {
            silent_.push_back({agent.url, agent.name(), agent.problem});
        }
    }
    if (need == Need::AnyAnswer && answering().empty()) {
        std::vector<std::string> problems;
        problems.reserve(silent_.size());
        for (const Silent& agent : silent_) {
            problems.push_back(std::format("{} ({})", agent.name, agent.problem));
        }
        throw Refusal{problems.empty() ? "no agent is listed for " + options.service
                                       : "no answer from " + listSome(problems)};
    }
}

void Session::watch(const fleet::AgentEntry& entry, QString excuse) {
    const QString& url = entry.access.url;
    if (fleet::isSource(url) && excuse.isEmpty()) {
        const auto found = fleet::discover(entry);
        if (found && !found->empty()) {
            listedServices_.erase(url.toStdString());
            fleet_.removeAgent(url);
            for (const fleet::AgentEntry& agent : *found) {
                if (std::ranges::none_of(environment_.agents,
                                         [&](const auto& own) { return own.access.url == agent.access.url; })) {
                    watch(agent, {});
                }
            }
            return;
        }
        excuse = found ? fleet::whyListsNone(url) : found.error();
    }
    listedServices_[url.toStdString()] = entry.service;
    entries_[url.toStdString()] = entry;
    fleet_.setAgent(entry.access, excuse);
}

void Session::connect() {
    for (const fleet::AgentEntry& entry : environment_.agents) {
        if (!entry.access.token.isEmpty() || !fleet::objectionTo(entry.access.url, entry.access.passage).isEmpty()) {
            watch(entry, {});
            continue;
        }
        watch(entry, keychainExcuse);
        fleet::keychain::read(environment_.keychainKey(entry.access.url), &fleet_, [this, &entry](const auto& token) {
            fleet::AgentEntry found = entry;
            found.access.token = token.value_or(QByteArray{});
            const bool takesVariable = !environment_.name.isEmpty() || !options_->agents.empty();
            watch(found, token ? ""
                               : QString{"no token: %1; %2run yardctl token set"}.arg(
                                     token.error(), takesVariable ? "set " + entry.tokenVariable + ", or " : ""));
        });
    }
    awaitAnswers();
    findPeers();
    std::set<std::pair<std::string, std::string>> names;
    for (const AgentView* agent : answering()) {
        const std::string& service = agent->identity.service;
        if (std::string& listed = listedServices_.at(agent->url); !listed.empty() && listed != service) {
            warn(std::format("{} is listed for {}, but is an instance of {}", agent->url,
                             std::exchange(listed, service), service));
        }
        if (!names.emplace(service, agent->name()).second) {
            warn(std::format("more than one instance of {} is named {}; one is at {}", service, agent->name(),
                             agent->url));
        }
    }
}

void Session::awaitAnswers() {
    // An entry may name the wrong service, so all are asked; but one that seems not to matter is not waited for long.
    const QObject context;
    bool graceIsOver = false;
    QTimer::singleShot(std::chrono::seconds{1}, &context, [&graceIsOver] { graceIsOver = true; });
    waitUntil([&] {
        snapshot_ = fleet_.snapshot();
        return snapshot_->agents.size() == listedServices_.size() &&
               std::ranges::all_of(snapshot_->agents,
                                   [this](const AgentView& agent) { return listedServices_.contains(agent.url); }) &&
               std::ranges::none_of(snapshot_->agents, [&](const AgentView& agent) {
                   return (agent.health == Health::Connecting || agent.problem == keychainExcuse) &&
                          (!graceIsOver || isAwaited(agent));
               });
    });
}

void Session::findPeers() {
    const fleet::SnapshotPtr given = snapshot_;
    ByName<std::vector<fleet::Seed>> seeds;
    std::set<std::string> boots;
    for (const AgentView& agent : given->agents) {
        const fleet::AgentEntry& entry = entries_.at(agent.url);
        if (const auto& cluster = agent.setup->cluster; cluster && entry.discovers && !options_->noDiscover) {
            seeds[cluster->id].push_back({entry, entry.access.url, agent.identity.service});
        }
        boots.insert(agent.identity.boot);
    }
    for (const auto& [id, informant] : fleet::informantsIn(*given)) {
        if (!seeds.contains(id)) {
            continue;
        }
        const Peers peers = askForPeers(fleet_, *informant);
        if (peers.stale && peers.agents.empty() && options_->instances.empty()) {
            silent_.push_back({"", "any other instances",
                               std::format("{} has not reached etcd, which lists them; --no-discover goes on without",
                                           informant->name())});
        } else if (peers.stale) {
            warn(std::format("{} is cut off from etcd, so instances that have started lately may be missing",
                             informant->name()));
        }
        for (const auto& [url, peer] : fleet::peersOf(seeds[id], peers, boots)) {
            if (!entries_.contains(url.toStdString()) &&
                (options_->service.empty() || options_->service == peer.entry.service)) {
                watch(peer.entry, peer.excuse);
            }
        }
    }
    awaitAnswers();
}

bool Session::isAwaited(const AgentView& agent) const {
    const auto hasAnswered = [this](const std::string& name) {
        return std::ranges::any_of(snapshot_->agents, [&](const AgentView& other) {
            return other.name() == name && other.identity.service == options_->service;
        });
    };
    const std::string service = serviceOf(agent);
    return options_->service.empty() ||
           ((service.empty() || service == options_->service) &&
            (options_->instances.empty() || !std::ranges::all_of(options_->instances, hasAnswered)));
}

std::string Session::serviceOf(const AgentView& agent) const {
    return agent.identity.service.empty() ? listedServices_.at(agent.url) : agent.identity.service;
}

void Session::narrow() {
    const std::string& service = options_->service;
    if (!service.empty()) {
        if (!answering().empty()) {
            requireService(service);
        }
        keepOnly([&](const AgentView& agent) { return serviceOf(agent) == service || serviceOf(agent).empty(); });
    }
    if (!options_->instances.empty() && !answering().empty()) {
        narrowToInstances();
    }
}

void Session::narrowToInstances() {
    std::vector<std::string> names;
    std::vector<std::string> problems;
    for (const AgentView& agent : snapshot_->agents) {
        if (agent.health == Health::Live) {
            names.push_back(agent.name());
        } else if (agent.health != Health::Duplicate) {
            problems.push_back(std::format("{} ({})", agent.name(), agent.problem));
        }
    }
    for (const std::string& name : options_->instances) {
        const auto count = std::ranges::count(names, name);
        if (count > 1 && !options_->service.empty()) {
            throw Refusal{std::format("{} instances are named \"{}\"; choose with --agent", count, name)};
        }
        if (count == 0) {
            throw Refusal{std::format("no instance \"{}\" answers; {}", name,
                                      problems.empty() ? suggest(name, names) : "it may be " + listSome(problems))};
        }
    }
    keepOnly([this](const AgentView& agent) { return std::ranges::count(options_->instances, agent.name()) > 0; });
}

void Session::keepOnly(const std::function<bool(const AgentView&)>& wanted) {
    std::size_t kept = 0;
    for (const AgentView& agent : snapshot_->agents) {
        if (wanted(agent)) {
            ++kept;
        } else {
            fleet_.removeAgent(QString::fromStdString(agent.url));
        }
    }
    waitUntil([&] { return fleet_.snapshot()->agents.size() == kept; });
    snapshot_ = fleet_.snapshot();
}

void Session::careOnlyFor(const std::set<std::string>& services, Others others) {
    std::erase_if(silent_, [&](const Silent& agent) {
        const std::string service = agent.url.empty() ? "" : listedServices_.at(agent.url);
        return !service.empty() && !services.contains(service) &&
               (others == Others::All ||
                std::ranges::count(snapshot_->services, service, &fleet::ServiceView::name) > 0);
    });
}

std::vector<const AgentView*> Session::answering() const {
    std::vector<const AgentView*> live;
    for (const AgentView& agent : snapshot_->agents) {
        if (agent.health == Health::Live && std::ranges::count(silent_, agent.url, &Silent::url) == 0) {
            live.push_back(&agent);
        }
    }
    return live;
}

void Session::requireService(const std::string& name) const {
    std::set<std::string> known;
    for (const fleet::ServiceView& service : snapshot_->services) {
        known.insert(service.name);
    }
    for (const auto& [url, service] : listedServices_) {
        known.insert(service);
    }
    known.erase("");
    if (!known.contains(name)) {
        const auto unknown = std::ranges::count_if(snapshot_->agents,
                                                   [this](const AgentView& agent) { return serviceOf(agent).empty(); });
        throw Refusal{
            std::format("there is no service \"{}\"{}; {}", name,
                        unknown > 0 ? std::format(", unless among the {} agents that do not answer", unknown) : "",
                        suggest(name, std::vector<std::string>{known.begin(), known.end()}))};
    }
}

const fleet::ResourceView& Session::resource(const std::string& service, const std::string& name) const {
    if (const fleet::ResourceView* found = snapshot_->find({service, name})) {
        return *found;
    }
    std::vector<std::string> names;
    for (const fleet::ServiceView& view : snapshot_->services) {
        for (const fleet::ResourceView& resource : view.resources) {
            names.push_back(resource.key.name);
        }
    }
    throw Refusal{std::format("{} has no resource \"{}\"; {}", service, name, suggest(name, names))};
}

const fleet::RouteView& Session::route(const std::string& name) const {
    if (const fleet::RouteView* found = snapshot_->findRoute(name)) {
        return *found;
    }
    std::vector<std::string> names;
    std::ranges::transform(snapshot_->routes, std::back_inserter(names), &fleet::RouteView::name);
    throw Refusal{std::format("there is no route \"{}\"; {}", name, suggest(name, names))};
}

void Session::readEach(const std::function<QString(const AgentView&)>& path,
                       const std::function<void(const AgentView&, const std::string&)>& take) {
    const std::vector<const AgentView*> agents = answering();
    ByName<std::expected<std::string, std::string>> answers;
    for (const AgentView* agent : agents) {
        if (const QString asked = path(*agent); asked.isEmpty()) {
            answers.emplace(agent->url, "");
        } else {
            fleet_.read(agent->url, asked, &fleet_,
                        [&answers, agent](auto text) { answers.emplace(agent->url, std::move(text)); });
        }
    }
    waitUntil([&] { return answers.size() == agents.size(); });
    for (const AgentView* agent : agents) {
        try {
            const auto& text = answers.at(agent->url);
            if (!text) {
                silent_.push_back({agent->url, agent->name(), text.error()});
            } else if (!text->empty()) {
                take(*agent, *text);
            }
        } catch (const InvalidValue& error) {
            silent_.push_back({agent->url, agent->name(), std::format("its answer cannot be read: {}", error.what())});
        }
    }
}

Exit Session::report(json::object object, const std::function<void()>& printForPeople) const {
    if (options_->json) {
        json::array& list = object["silent"].emplace_array();
        for (const Silent& agent : silent_) {
            list.emplace_back(json::object{{"url", agent.url}, {"problem", agent.problem}});
        }
        printJson(object);
    } else {
        if (!answering().empty()) {
            printForPeople();
        }
        for (const Silent& agent : silent_) {
            warn(std::format("no data from {}: {}", agent.name, agent.problem));
        }
    }
    if (answering().empty()) {
        return Exit::Refused;
    }
    return silent_.empty() ? Exit::Done : Exit::Partly;
}

}  // namespace switchyard::ctl
