#include "arguments.h"
#include "commands.h"
#include "session.h"

#include <switchyard/base/text.h>
#include <switchyard/config/config_writer.h>
#include <switchyard/fleet/environments/keychain.h>
#include <switchyard/policy/require.h>

#include <QCryptographicHash>
#include <QFile>
#include <QRandomGenerator>

#include <format>

namespace switchyard::ctl {
namespace {

using KeychainJob = std::function<void(const QString& key, QObject* context, fleet::keychain::OnAnswer)>;

Exit forEachKey(const Options& options, const fleet::EnvironmentFile& environment, std::string_view done,
                const KeychainJob& job) {
    if (!options.instances.empty()) {
        throw Misuse{"tokens are kept by address, so choose with --agent"};
    }
    json::array urls;
    for (const fleet::AgentEntry& entry : environment.agents) {
        QObject context;
        std::optional<QString> problem;
        job(environment.keychainKey(entry.access.url), &context,
            [&problem](const auto& answer) { problem = answer ? "" : answer.error(); });
        waitUntil([&problem] { return problem.has_value(); });
        if (const QString cause = problem.value_or(""); !cause.isEmpty()) {
            throw Refusal{std::format("{}: {}", entry.access.url.toStdString(), cause.toStdString())};
        }
        urls.emplace_back(entry.access.url.toStdString());
        if (!options.json) {
            printLine(std::format("{}: {}", entry.access.url.toStdString(), done));
        }
    }
    if (options.json) {
        printJson(json::object{{"result", nameOf(Exit::Done)}, {"agents", std::move(urls)}});
    }
    return Exit::Done;
}

}  // namespace

Exit showToken(const Options& options) {
    const Session session{options};
    Table table{{"AGENT", "SERVICE", "INSTANCE", "TOKEN", "ROLE"}};
    json::array list;
    for (const fleet::AgentView* agent : session.answering()) {
        table.add(
            {agent->url, agent->identity.service, agent->name(), agent->tokenName, std::string{nameOf(agent->role)}});
        list.emplace_back(json::object{{"url", agent->url},
                                       {"instance", agent->name()},
                                       {"name", agent->tokenName},
                                       {"role", nameOf(agent->role)}});
    }
    return session.report({{"tokens", std::move(list)}}, [&] { table.print(); });
}

Exit makeToken(const Options& options) {
    readArgument("NAME", options.name, [](const Field& field) { checks::requireName(field.text(), field.path()); });
    const Role role = readArgument("--role", options.role, &Field::choice<Role>);
    std::array<quint32, 8> random{};
    QRandomGenerator::system()->fillRange(random.data(), random.size());
    const std::string token = hexOf(std::as_bytes(std::span{random}));
    const json::object entry{
        {"name", options.name},
        {"role", nameOf(role)},
        {"sha256",
         QCryptographicHash::hash(QByteArray::fromStdString(token), QCryptographicHash::Sha256).toHex().toStdString()}};
    if (!options.file.empty()) {
        QFile file{QString::fromStdString(options.file)};
        if (!file.open(QFile::WriteOnly | QFile::NewOnly, QFile::ReadOwner | QFile::WriteOwner) ||
            file.write((token + "\n").c_str()) < 0 || !file.flush()) {
            throw Refusal{std::format("cannot make {}: {}", options.file, file.errorString().toStdString())};
        }
    }
    if (options.json) {
        json::object object = entry;
        object[options.file.empty() ? "token" : "file"] = options.file.empty() ? token : options.file;
        printJson(object);
        return Exit::Done;
    }
    printLine(options.file.empty() ? "The token, which is shown only now: " + token
                                   : "The token is in " + options.file);
    printLine("Add this under agent.tokens in the config; it holds only the token's hash:");
    for (const std::string& line : splitLines(toYaml(json::array{entry}))) {
        printLine("  " + line);
    }
    return Exit::Done;
}

Exit storeToken(const Options& options) {
    const fleet::EnvironmentFile environment = chooseAgents(options);
    if (environment.name.isEmpty() && options.agents.empty() && environment.agents.size() > 1) {
        throw Misuse{"say whose token it is, with --agent URL or --env NAME"};
    }
    const QByteArray token = QByteArray::fromStdString(askFor("Token: ", true).value_or(""));
    if (const QString objection = fleet::objectionTo({"https://any", {}, token}); !objection.isEmpty()) {
        throw Refusal{objection.toStdString()};
    }
    return forEachKey(options, environment, "the token is in the keychain",
                      [&token](const QString& key, QObject* context, auto onAnswer) {
                          fleet::keychain::write(key, token, context, std::move(onAnswer));
                      });
}

Exit forgetToken(const Options& options) {
    const fleet::EnvironmentFile environment = chooseAgents(options);
    if (environment.name.isEmpty() && options.agents.empty()) {
        throw Misuse{"say whose token it is, with --agent URL or --env NAME"};
    }
    return forEachKey(options, environment, "the token is forgotten", fleet::keychain::erase);
}

}  // namespace switchyard::ctl
