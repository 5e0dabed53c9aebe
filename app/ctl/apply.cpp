#include "apply.h"

#include "arguments.h"

#include <switchyard/base/text.h>
#include <switchyard/config/policy_reader.h>
#include <switchyard/fleet/changes/scoping.h>

#include <format>

namespace switchyard::ctl {
namespace {

using fleet::ChangePlan;
using fleet::ChangeRun;
using fleet::Delivery;
using Results = std::vector<std::optional<Delivery>>;

constexpr std::string_view onEachInstance = "To make it on each instance instead, repeat this with --scope instance";

ChangePlan inScope(ChangePlan plan, const Options& options) {
    plan.narrowed = !options.instances.empty();
    if (options.scope == "service" && (plan.narrowed || std::ranges::any_of(plan.targets, [](const auto& target) {
                                           return target.live && !target.barred && !target.setup->cluster;
                                       }))) {
        throw Refusal{plan.narrowed ? "--scope service is for every instance, so it cannot go with --instance"
                                    : "--scope service needs cluster.etcd on every instance"};
    }
    return fleet::scoped(std::move(plan),
                         {options.scope == "instance" ? Scope::Instance : Scope::Service, options.liftMasks});
}

/// An agent that never answered may be an instance, so it counts as one that was missed.
void addSilent(ChangePlan& plan, const Session& session) {
    std::erase(plan.warnings, std::exchange(plan.leftOut, {}));
    for (const Session::Silent& agent : session.silent()) {
        if (std::ranges::count(plan.targets, agent.url, &ChangePlan::Target::url) == 0) {
            plan.targets.push_back({.url = agent.url,
                                    .instance = agent.name,
                                    .before = "not known",
                                    .after = "not known",
                                    .doubt = agent.problem,
                                    .barred = true,
                                    .live = false});
        }
    }
}

int countOf(const Results& results, Delivery::Kind kind) {
    return static_cast<int>(
        std::ranges::count_if(results, [kind](const auto& result) { return result && result->kind == kind; }));
}

/// An unknown result is settled by sending the same id again.
void sendAndSettle(ChangeRun& run) {
    constexpr int mostSends = 3;
    for (int sends = 0; sends == 0 || (sends < mostSends && countOf(run.results(), Delivery::Kind::Unknown) > 0);
         ++sends) {
        run.send();
        waitUntil([&run] { return !run.isWaiting(); });
    }
}

Exit verdictOn(const ChangePlan& plan, const ChangeRun& run) {
    bool changed = false;
    for (std::size_t index = 0; index < plan.targets.size(); ++index) {
        const Delivery result = run.results()[index].value_or(Delivery{});
        changed = changed || (plan.targets[index].needsChange() && result.kind != Delivery::Kind::Refused) ||
                  (result.forService && result.code != "superseded");
    }
    if (run.isDone()) {
        return Exit::Done;
    }
    const bool unseen = !plan.changesAnything() && countOf(run.results(), Delivery::Kind::Applied) > 0;
    return changed || unseen ? Exit::Partly : Exit::Refused;
}

std::string_view resultName(const ChangePlan::Target& target, const Delivery& result) {
    if (result.kind == Delivery::Kind::Applied) {
        return target.needsChange() ? "applied" : "unchanged";
    }
    if (result.kind == Delivery::Kind::Refused) {
        return result.wasSent ? "refused" : "not_sent";
    }
    return "unknown";
}

json::object outcomeAsJson(const ChangePlan& plan, const ChangeRun& run, Exit verdict, bool dryRun) {
    const bool stopped = verdict == Exit::Refused && !dryRun;
    json::array instances;
    for (std::size_t index = 0; index < plan.targets.size(); ++index) {
        const ChangePlan::Target& target = plan.targets[index];
        const Delivery result = run.results()[index].value_or(Delivery{});
        instances.emplace_back(json::object{
            {"instance", target.instance},
            {"url", target.url},
            {"scope", nameOf(target.scope.value_or(Scope::Instance))},
            {"before", target.before},
            {"after", target.after},
            {"result", stopped && result.kind == Delivery::Kind::Applied && target.needsChange() && !result.repeated
                           ? "not_sent"
                           : resultName(target, result)},
            {"code", result.code},
            {"detail", result.detail},
            {"repeated", result.repeated},
            {"memory_only", result.memoryOnly}});
    }
    return {{"result", nameOf(verdict)},
            {"id", run.id()},
            {"dry_run", dryRun},
            {"stored", run.isStored()},
            {"title", plan.title},
            {"warnings", json::array(plan.warnings.begin(), plan.warnings.end())},
            {"instances", std::move(instances)}};
}

/// Many instances that are alike share a row, and so do the causes of failure.
void listTargets(const ChangePlan& plan, const Results& trial, std::FILE* stream) {
    std::map<std::pair<std::string, std::string>, std::vector<std::string>> alike;
    ByName<std::vector<std::string>> doubted;
    for (std::size_t index = 0; index < plan.targets.size(); ++index) {
        const ChangePlan::Target& target = plan.targets[index];
        alike[{target.before, target.after}].push_back(target.instance);
        const Delivery result =
            index < trial.size() ? trial[index].value_or(Delivery{}) : Delivery{.detail = target.doubt};
        if (result.kind != Delivery::Kind::Applied && !result.detail.empty()) {
            doubted[result.detail].push_back(target.instance);
        }
    }
    Table table{{"INSTANCE", "NOW", "AFTER"}};
    for (const auto& [change, names] : alike) {
        constexpr std::size_t mostRows = 4;
        const bool folds = names.size() > mostRows || (names.size() > 1 && splitLines(change.second).size() > 1);
        for (const std::string& name :
             folds ? std::vector{std::format("{} and {} more", names.front(), names.size() - 1)} : names) {
            table.addLines({{name}, splitLines(change.first), splitLines(change.second)});
        }
    }
    table.print({}, stream);
    for (const auto& [cause, names] : doubted) {
        printLine(std::format("It cannot be made on {}: {}", listSome(names), cause), stream);
    }
}

void preview(const ChangePlan& plan, const ChangeRun::Terms& terms, const Results& trial, std::FILE* stream) {
    printLine(plan.title, stream);
    for (const std::string& effect : plan.effects) {
        printLine("  " + effect, stream);
    }
    for (const std::string& warning : plan.warnings) {
        printLine("  Warning: " + warning, stream);
    }
    if (!plan.masks.empty()) {
        printLine("  --lift-masks lifts those too.", stream);
    }
    if (plan.canExpire) {
        printLine(terms.ttl ? std::format("  It lasts for {}.", formatDuration(*terms.ttl))
                            : "  It lasts until it is lifted.",
                  stream);
    }
    printLine("", stream);
    listTargets(plan, trial, stream);
    printLine("", stream);
}

void confirm(const ChangePlan& plan) {
    const std::optional<std::string> answer = askFor(plan.verb + "? [y/N] ");
    if (!answer) {
        throw Refusal{"nothing was changed: there was no answer; --yes skips the question"};
    }
    if (!equalIgnoringCase(*answer, "y") && !equalIgnoringCase(*answer, "yes")) {
        throw Refusal{"nothing was changed"};
    }
}

void tellOutcome(const ChangePlan& plan, const ChangeRun& run, Exit verdict) {
    const std::vector<std::string> summary = splitLines(run.summary());
    printLine(verdict == Exit::Done && !plan.changesAnything() ? "There is nothing to change." : summary.front());
    for (std::size_t index = 0; index < plan.targets.size(); ++index) {
        const Delivery result = run.results()[index].value_or(Delivery{});
        if (result.kind != Delivery::Kind::Applied || result.memoryOnly) {
            printLine(std::format(
                "  {}: {}{}", plan.targets[index].instance,
                result.kind == Delivery::Kind::Unknown ? "result unknown: " : "",
                result.memoryOnly ? "in memory only; a restart loses it, until it can be stored" : result.detail));
        }
    }
    if (run.missedEtcd()) {
        printLine(onEachInstance);
    }
    if (run.canKeepInMemory()) {
        printLine(
            std::format("To apply it there until a restart, repeat this with --id {} --allow-memory-only", run.id()));
    } else if (run.canForce()) {
        printLine(std::format("To do it all the same, repeat this with --force{}",
                              verdict == Exit::Partly ? " --id " + run.id() : ""));
    } else if (verdict == Exit::Partly && !plan.masks.empty()) {
        printLine(std::format("To lift what masks it, repeat this with --id {} --lift-masks", run.id()));
    } else if (verdict == Exit::Partly && plan.changesAnything()) {
        printLine(std::format("To finish it, repeat this with --id {}; that does nothing twice.", run.id()));
    } else if (verdict == Exit::Done &&
               std::ranges::any_of(plan.targets, [](const auto& target) { return !target.edits.empty(); })) {
        printLine(std::format("To take it back: yardctl undo {}", run.id()));
    }
}

Refusal needsForce(const ChangePlan& plan) {
    return Refusal{std::format("{} --force says that you mean to.", joinedBy(plan.warnings, " "))};
}

/// Asks each instance whether it would take the plan. Returns how the command ends, if it ends here.
std::optional<Exit> rehearse(Session& session, const Options& options, const ChangePlan& plan, ChangeRun::Terms terms) {
    terms.dryRun = true;
    ChangeRun trial{session.fleet(), plan, terms};
    sendAndSettle(trial);
    const bool finishesEarlier =
        std::ranges::any_of(trial.results(), [](const auto& result) { return result && result->repeated; });
    if (plan.carriesOver && (terms.ttl || plan.carriesPassing) && !finishesEarlier && !options.force) {
        throw needsForce(plan);
    }
    const bool misfit = std::ranges::any_of(trial.results(), [](const auto& result) {
        return result && result->kind == Delivery::Kind::Refused && result->fromAgent && result->code != "masked";
    });
    const bool halfFits = misfit && !plan.playbook.empty() && !options.force;
    const bool overtaken = std::ranges::any_of(trial.results(), [](const auto& result) {
        return result && (result->code == "superseded" || result->code == "id_reused");
    });
    const Exit verdict = halfFits || overtaken ? Exit::Refused : verdictOn(plan, trial);
    const bool ends = options.dryRun || verdict == Exit::Refused;
    if (!options.json || (!ends && !options.yes)) {
        preview(plan, terms, trial.results(), options.json ? stderr : stdout);
    }
    if (!ends) {
        return std::nullopt;
    }
    if (options.json) {
        printJson(outcomeAsJson(plan, trial, verdict, options.dryRun));
    } else if (overtaken) {
        printLine(
            "Nothing was changed, since things have moved on from the change with that id. If you still want this, "
            "leave out --id.");
    } else if (halfFits) {
        printLine("Nothing was changed, since the playbook does not fit everywhere. --force applies it where it does.");
    } else {
        printLine(options.dryRun ? "A dry run: nothing was changed." : "Refused: nothing was changed.");
    }
    if (trial.missedEtcd() && !options.json) {
        printLine(onEachInstance);
    }
    return verdict;
}

}  // namespace

ChangeRun::Terms termsOf(const Options& options, const std::string& usualReason) {
    ChangeRun::Terms terms{.reason = options.reason.empty() ? usualReason : options.reason,
                           .force = options.force,
                           .allowMemoryOnly = options.allowMemoryOnly,
                           .id = options.id};
    if (terms.reason.empty() && options.dryRun) {
        terms.reason = "a dry run";
    }
    if (terms.reason.find_first_not_of(" \t\r\n") == std::string::npos) {
        throw Misuse{"--reason is required: it goes into the audit trail, with your token's name"};
    }
    if (!std::ranges::all_of(terms.id, [](char letter) {
            return std::isalnum(letter, std::locale::classic()) || letter == '-' || letter == '_' || letter == '.';
        })) {
        throw Misuse{"--id can have only ASCII letters, digits, and - _ ."};
    }
    if (!options.ttl.empty()) {
        terms.ttl = readArgument("--ttl", options.ttl, readTtl);
    }
    return terms;
}

Exit apply(Session& session, const Options& options, ChangePlan plan, const ChangeRun::Terms& terms) {
    plan = inScope(std::move(plan), options);
    addSilent(plan, session);
    if (terms.ttl && !plan.canExpire) {
        throw Misuse{"--ttl is for an override that is set; this would not be taken back"};
    }
    if (plan.movesPinnedGroup && !options.force) {
        throw Refusal{"this moves a pinned group; --force says that you mean to"};
    }
    if (terms.ttl && !plan.replacesLasting.empty()) {
        plan.warnings.push_back(
            std::format("It replaces a lasting override ({}). When it expires, the file applies again.",
                        joinedBy(plan.replacesLasting, ", ")));
    }
    if (plan.liftsMore && !options.force) {
        throw needsForce(plan);
    }
    const bool asks = !options.yes && plan.changesAnything();
    if (asks || options.dryRun || plan.carriesOver || !plan.playbook.empty() || !options.id.empty()) {
        if (const std::optional<Exit> end = rehearse(session, options, plan, terms)) {
            return *end;
        }
    } else if (!options.json) {
        preview(plan, terms, {}, stdout);
    }
    if (asks) {
        confirm(plan);
    }
    ChangeRun run{session.fleet(), plan, terms};
    sendAndSettle(run);
    const Exit verdict = verdictOn(plan, run);
    if (options.json) {
        printJson(outcomeAsJson(plan, run, verdict, false));
    } else {
        tellOutcome(plan, run, verdict);
    }
    return verdict;
}

}  // namespace switchyard::ctl
