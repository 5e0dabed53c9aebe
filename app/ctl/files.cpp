#include "commands.h"
#include "session.h"

#include <switchyard/base/text.h>
#include <switchyard/config/config_writer.h>
#include <switchyard/config/document.h>
#include <switchyard/config/load_config.h>
#include <switchyard/fleet/changes/playbook.h>
#include <switchyard/protocol/codec.h>
#include <switchyard/protocol/resolve.h>

#include <format>

// The commands that read and write config files.

namespace switchyard::ctl {
namespace {

std::string counted(std::size_t count, std::string_view thing) {
    return std::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

std::size_t usableAgents(const Node& root, const std::string& file) {
    const std::vector<fleet::AgentEntry> agents = fleet::readEnvironment(root, QString::fromStdString(file)).agents;
    for (std::size_t index = 0; index < agents.size(); ++index) {
        const fleet::AgentAccess& access = agents[index].access;
        if (const QString objection = fleet::objectionTo(access.url, access.passage); !objection.isEmpty()) {
            throw InvalidValue{{"agents", std::to_string(index)}, objection.toStdString()};
        }
    }
    if (agents.empty()) {
        throw InvalidValue{{"agents"}, "needs at least one"};
    }
    return agents.size();
}

/// Returns what kind of file it is, and what it holds.
std::pair<std::string, std::string> checkFile(const std::string& file) {
    const std::string text = readDocumentFile(file);
    std::pair<std::string, std::string> found;
    readDocument(text, file, [&](const Node& root) {
        const auto hasAny = [&root](std::initializer_list<std::string_view> keys) {
            return root.find("service") == nullptr &&
                   std::ranges::any_of(keys, [&root](std::string_view key) { return root.find(key); });
        };
        if (hasAny({"steps", "step", "name", "description", "ttl"})) {
            found = {"playbook", counted(fleet::readPlaybook(root, file).steps.size(), "step")};
        } else if (hasAny({"agents", "version", "ca_file", "fingerprint", "socks5"})) {
            found = {"environment", counted(usableAgents(root, file), "agent")};
        }
    });
    if (found.first.empty()) {
        const Policies policies = parseConfig(text, file).policies;
        found = {"config",
                 counted(policies.resources.size(), "resource") + " and " + counted(policies.routes.size(), "route")};
    }
    return found;
}

/// Those of the answering instances, which must agree.
Policies policiesInForce(Session& session) {
    std::vector<std::pair<Policies, std::vector<std::string>>> versions;
    session.readEach(
        [](const fleet::AgentView& /*agent*/) { return "/v1/config"; },
        [&versions](const fleet::AgentView& agent, const std::string& text) {
            Policies policies = decodePolicies(text);
            const auto same = std::ranges::find(versions, policies, [](const auto& version) { return version.first; });
            (same == versions.end() ? versions.emplace_back(std::move(policies), std::vector<std::string>{}) : *same)
                .second.push_back(agent.name());
        });
    if (versions.empty()) {
        throw Refusal{session.silent().back().name + ": " + session.silent().back().problem};
    }
    if (versions.size() > 1) {
        throw Refusal{std::format("the policies of {} differ from those of {}; choose one with --instance",
                                  listSome(versions[0].second), listSome(versions[1].second))};
    }
    return std::move(versions.front().first);
}

std::vector<std::string> notesOnExport(const Options& options, const fleet::AgentView& agent) {
    std::vector<std::string> notes{
        std::format("The policies in force on {} at {}.", agent.name(), localTime(agent.time))};
    if (options.base.empty()) {
        notes.emplace_back("It has no instance, agent or alerts section; --base FILE takes those from your file.");
    }
    for (const auto& [key, entry] : agent.setup->overrides) {
        const bool fits = key.kind == OverrideKind::Policy || isOfRoute(key.kind);
        std::string fate = entry.expiresAt ? "Folded in, though it would have expired" : "Folded in";
        if (!fits || agent.setup->inactive.contains(key)) {
            fate = fits ? "Left out, since it is not in force" : "Left out, since a file cannot say it";
        }
        notes.push_back(std::format("{}: {}{}, by {}: {}", fate, key.describe(), describeValue(entry.value),
                                    entry.author, entry.reason));
    }
    return notes;
}

}  // namespace

Exit check(const Options& options) {
    json::array files;
    bool allGood = true;
    for (const std::string& file : options.words) {
        json::object& result =
            files.emplace_back(json::object{{"file", excerpt(file, file.size())}, {"valid", true}}).get_object();
        try {
            const auto [kind, content] = checkFile(file);
            result["kind"] = kind;
            if (!options.json) {
                printLine(std::format("{}: a valid {} with {}", file, kind, content));
            }
        } catch (const ConfigError& error) {
            allGood = false;
            result["valid"] = false;
            result["error"] = excerpt(error.what(), 8000);
            if (!options.json) {
                std::fflush(stdout);
                printLine(error.what(), stderr);
            }
        }
    }
    if (options.json) {
        printJson(json::object{{"files", std::move(files)}});
    }
    return allGood ? Exit::Done : Exit::Refused;
}

Exit exportConfig(const Options& options) {
    json::object config{{"service", options.service}};
    if (!options.base.empty()) {
        const std::string text = readDocumentFile(options.base);
        if (const std::string service = parseConfig(text, options.base).service; service != options.service) {
            throw Refusal{std::format("{} is the config of {}, not of {}", options.base, service, options.service)};
        }
        readDocument(text, options.base, [&config](const Node& root) { config = toJson(root).as_object(); });
    }
    Session session{options};
    const Policies policies = policiesInForce(session);
    putPolicies(config, policies);

    const std::vector<std::string> notes = notesOnExport(options, *session.answering().front());
    const std::string yaml = toYaml(config);
    if (parseConfig(yaml, "the export").policies != policies) {
        throw Refusal{"these policies cannot be written as YAML without changing them"};
    }
    return session.report({{"config", config}, {"notes", json::array(notes.begin(), notes.end())}}, [&] {
        for (const std::string& note : notes) {
            printLine("# " + note);
        }
        for (const std::string& line : splitLines(yaml)) {
            printLine(line);
        }
    });
}

}  // namespace switchyard::ctl
