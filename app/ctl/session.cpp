#include "session.h"

#include <switchyard/base/text.h>
#include <switchyard/fleet/environments/keychain.h>

#include <fmt/format.h>
#include <QCoreApplication>

namespace switchyard::ctl {
namespace {

using fleet::AgentView;
using fleet::Health;

template <class Value>
Value orMisuse(const char* option, const tl::expected<Value, QString>& parsed) {
    if (!parsed) {
        throw Misuse{fmt::format("{}: {}", option, parsed.error().toStdString())};
    }
    return *parsed;
}

/// An address that the environment lists keeps its trust and its tunnel.
std::vector<fleet::AgentEntry> agentsNamed(const Options& options, const fleet::EnvironmentFile& environment) {
    std::map<QString, fleet::AgentEntry> named;
    for (const std::string& typed : options.agents) {
        const QString url = orMisuse("--agent", fleet::normaliseUrl(QString::fromStdString(typed)));
        const auto listed =
            std::ranges::find(environment.agents, url, [](const auto& entry) { return entry.access.url; });
        if (listed == environment.agents.end() && !environment.name.isEmpty()) {
            throw Refusal{fmt::format("{} does not list {}", environment.file.toStdString(), url.toStdString())};
        }
        fleet::AgentEntry& entry = named[url] = listed == environment.agents.end() ? fleet::AgentEntry{{url}} : *listed;
        entry.access.token = qgetenv(qPrintable(entry.tokenVariable)).trimmed();
    }
    std::vector<fleet::AgentEntry> agents;
    agents.reserve(named.size());
    for (auto& [url, entry] : named) {
        agents.push_back(std::move(entry));
    }
    return agents;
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

}  // namespace

void waitUntil(const std::function<bool()>& condition) {
    while (!condition()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

fleet::EnvironmentFile chooseAgents(const Options& options) {
    QString name = QString::fromStdString(options.environment);
    if (name.isEmpty() && options.agents.empty()) {
        name = qEnvironmentVariable("SWITCHYARD_ENV");
    }
    fleet::EnvironmentFile environment =
        name.isEmpty() ? fleet::loadSavedAgents(fleet::savedAgentsFile()) : fleet::loadEnvironment(name);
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
    if (!answering().empty()) {
        narrow();
    }
    for (const AgentView& agent : snapshot_->agents) {
        if (agent.health != Health::Live && agent.health != Health::Duplicate) {
            silent_.push_back({agent.url, agent.name(), agent.problem});
        }
    }
    if (need == Need::AnyAnswer && answering().empty()) {
        std::vector<std::string> problems;
        for (const Silent& agent : silent_) {
            problems.push_back(fmt::format("{} ({})", agent.name, agent.problem));
        }
        throw Refusal{"no answer from " + listSome(problems)};
    }
}

void Session::connect() {
    std::erase_if(environment_.agents, [this](const fleet::AgentEntry& entry) {
        listedServices_[entry.access.url.toStdString()] = entry.service;
        return !entry.service.empty() && !options_->service.empty() && entry.service != options_->service;
    });
    for (const fleet::AgentEntry& entry : environment_.agents) {
        const fleet::AgentAccess& access = entry.access;
        if (!access.token.isEmpty() || !fleet::objectionTo(access.url, access.passage).isEmpty()) {
            fleet_.setAgent(access);
            continue;
        }
        fleet::keychain::read(environment_.keychainKey(access.url), &fleet_, [this, &entry](const auto& token) {
            fleet::AgentAccess found = entry.access;
            found.token = token.value_or(QByteArray{});
            const bool takesVariable = !environment_.name.isEmpty() || !options_->agents.empty();
            fleet_.setAgent(found,
                            token ? ""
                                  : QString{"no token: %1; %2run yardctl token set"}.arg(
                                        token.error(), takesVariable ? "set " + entry.tokenVariable + ", or " : ""));
        });
    }
    waitUntil([this] {
        const std::vector<AgentView>& agents = fleet_.snapshot()->agents;
        return agents.size() == environment_.agents.size() &&
               std::ranges::count(agents, Health::Connecting, &AgentView::health) == 0;
    });
    snapshot_ = fleet_.snapshot();
    if (environment_.agents.empty()) {
        requireService(options_->service);
    }
}

std::string Session::serviceOf(const AgentView& agent) const {
    return agent.identity.service.empty() ? listedServices_.at(agent.url) : agent.identity.service;
}

void Session::narrow() {
    const std::string& service = options_->service;
    if (!service.empty()) {
        requireService(service);
        keepOnly([&](const AgentView& agent) { return serviceOf(agent) == service || serviceOf(agent).empty(); });
    }
    if (options_->instances.empty()) {
        return;
    }
    std::vector<std::string> names;
    std::ranges::transform(snapshot_->agents, std::back_inserter(names), &AgentView::name);
    for (const std::string& name : options_->instances) {
        if (std::ranges::count(names, name) == 0) {
            throw Refusal{fmt::format("no instance \"{}\" answers; {}", name, suggest(name, names))};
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

void Session::careOnlyFor(const std::set<std::string>& services) {
    std::erase_if(silent_, [&](const Silent& agent) {
        const std::string& service = listedServices_.at(agent.url);
        return !service.empty() && !services.contains(service);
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
            fmt::format("there is no service \"{}\"{}; {}", name,
                        unknown > 0 ? fmt::format(", unless among the {} agents that do not answer", unknown) : "",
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
    throw Refusal{fmt::format("{} has no resource \"{}\"; {}", service, name, suggest(name, names))};
}

const fleet::RouteView& Session::route(const std::string& name) const {
    if (const fleet::RouteView* found = snapshot_->findRoute(name)) {
        return *found;
    }
    std::vector<std::string> names;
    std::ranges::transform(snapshot_->routes, std::back_inserter(names), &fleet::RouteView::name);
    throw Refusal{fmt::format("there is no route \"{}\"; {}", name, suggest(name, names))};
}

void Session::readEach(const std::function<QString(const AgentView&)>& path,
                       const std::function<void(const AgentView&, const std::string&)>& take) {
    const std::vector<const AgentView*> agents = answering();
    ByName<tl::expected<std::string, std::string>> answers;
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
            silent_.push_back({agent->url, agent->name(), fmt::format("its answer cannot be read: {}", error.what())});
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
            warn(fmt::format("no data from {}: {}", agent.name, agent.problem));
        }
    }
    if (answering().empty()) {
        return Exit::Refused;
    }
    return silent_.empty() ? Exit::Done : Exit::Partly;
}

}  // namespace switchyard::ctl
