#include "commands.h"

#include <switchyard/base/text.h>

#include <CLI/CLI.hpp>
#include <QCoreApplication>

#include <format>

namespace switchyard::ctl {
namespace {

using Command = Exit (*)(const Options&);

class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", SWITCHYARD_VERSION);
        app_.fallthrough()->require_subcommand(0, 1);
        app_.footer(
            "The token comes from SWITCHYARD_TOKEN, or else the keychain.\n"
            "Exit codes: 0 done, 1 refused, 2 bad command line, 3 partly done or unknown.");
        repeatable(app_.add_option("--agent", options_.agents, "An agent's address; repeatable"))->type_name("URL");
        app_.add_option("--env", options_.environment, "A named environment or its file; default SWITCHYARD_ENV")
            ->type_name("NAME");
        repeatable(app_.add_option("--instance", options_.instances, "Only this instance; repeatable"))
            ->type_name("NAME");
        auto* caFile =
            app_.add_option("--ca-file", options_.caFile, "Trust the authorities in this PEM file")->type_name("FILE");
        repeatable(app_.add_option("--fingerprint", options_.fingerprints, "Trust only this certificate; repeatable"))
            ->type_name("SHA256")
            ->excludes(caFile);
        app_.add_flag("--no-discover", options_.noDiscover, "Do not look for more agents in etcd");
        app_.add_flag("--json", options_.json, "Print JSON, for scripts");
        app_.add_flag("-y,--yes", options_.yes, "Make a change without asking");
        addReading();
        addSteering();
        addBatches();
        addLocal();
        requireValues(app_);
    }

    /// Null if there is no more to do. Throws `Misuse`.
    Command parse(int argc, char** argv) {
        if (!std::all_of(argv, argv + argc, [](const char* word) { return isUtf8(word); })) {
            throw Misuse{"the command line is not UTF-8"};
        }
        try {
            app_.parse(argc, argv);
        } catch (const CLI::Success& request) {
            app_.exit(request);
            return nullptr;
        } catch (const CLI::ExtrasError&) {
            throw Misuse{describeExtra()};
        } catch (const CLI::ParseError& error) {
            throw Misuse{std::format("{}; see {}", error.what(), helpCommand())};
        }
        if (!commands_.contains(&chosen())) {
            std::fputs(app_.help().c_str(), stderr);
            throw Misuse{"a command is required"};
        }
        return commands_.at(&chosen());
    }

    [[nodiscard]] const Options& options() const { return options_; }

private:
    /// A variable that a script left unset must not widen a command, nor make the next option a value.
    static void requireValues(CLI::App& app) {
        for (CLI::Option* option : app.get_options([](CLI::Option* any) { return any->get_type_size() != 0; })) {
            option->check([named = option->nonpositional()](const std::string& text) {
                return text.empty() || (named && (text.starts_with("--") || text == "-y")) ? "its value is missing"
                                                                                           : "";
            });
        }
        for (CLI::App* command : app.get_subcommands({})) {
            requireValues(*command);
        }
    }

    static CLI::Option* repeatable(CLI::Option* option) { return option->allow_extra_args(false); }

    [[nodiscard]] const CLI::App& chosen() const {
        const CLI::App* app = &app_;
        while (!app->get_subcommands().empty()) {
            app = app->get_subcommands().front();
        }
        return *app;
    }

    [[nodiscard]] std::string helpCommand() const {
        std::string words = "--help";
        for (const CLI::App* app = &chosen(); app != nullptr; app = app->get_parent()) {
            words.insert(0, app->get_name() + " ");
        }
        return words;
    }

    /// Only the name of an option is repeated, since its value may be a token.
    [[nodiscard]] std::string describeExtra() const {
        const std::string extra = app_.remaining(true).at(0);
        const std::string word = extra.substr(0, extra.find('='));
        std::vector<std::string> choices;
        if (word == "--token") {
            return "a token is never an argument, which others could read; set SWITCHYARD_TOKEN, or run yardctl token "
                   "set";
        }
        if (word.starts_with('-')) {
            for (const CLI::App* app : {&chosen(), &app_}) {
                for (const CLI::Option* option : app->get_options(&CLI::Option::nonpositional)) {
                    choices.push_back(option->get_name());
                }
            }
            return std::format("there is no option {} here; {}", word, suggest(word, choices));
        }
        for (const CLI::App* command : chosen().get_subcommands({})) {
            choices.push_back(command->get_name());
        }
        if (chosen().get_name() == "token") {
            return "expected token new, token set or token forget; a token is never an argument";
        }
        return choices.empty()
                   ? std::format("there are too many words; quote a reason that has spaces, or see {}", helpCommand())
                   : std::format("there is no command \"{}\"; {}", word, suggest(word, choices));
    }

    CLI::App& add(CLI::App& parent, const char* name, Command command, const char* description) {
        CLI::App* app = parent.add_subcommand(name, description);
        app->footer("yardctl --help lists the options that all commands share.");
        commands_[app] = command;
        return *app;
    }

    CLI::App& addChange(CLI::App& parent, const char* name, Command command, const char* description) {
        CLI::App& app = add(parent, name, command, description);
        app.add_option("-r,--reason", options_.reason, "Why, for the audit trail");
        app.add_flag("--dry-run", options_.dryRun, "Only ask each instance whether it would take it");
        app.add_option("--id", options_.id, "Finish an earlier try, which printed this id");
        app.add_flag("--allow-memory-only", options_.allowMemoryOnly, "Apply it even where it cannot be stored");
        return app;
    }

    CLI::App& addOverriding(CLI::App& parent, const char* name, Command command, const char* description) {
        CLI::App& app = addChange(parent, name, command, description);
        app.add_option("--scope", options_.scope, "With etcd: for the service, by default, or on each instance")
            ->check(CLI::IsMember({"service", "instance"}));
        app.add_flag("--lift-masks", options_.liftMasks, "Also lift the instances' own overrides that would hide it");
        return app;
    }

    CLI::App& lasting(CLI::App& app) {
        app.add_option("--ttl", options_.ttl, "Lift it after this long, such as 30m")->type_name("DURATION");
        return app;
    }

    CLI::App& onResource(CLI::App& app, bool needsName = true) {
        app.add_option("SERVICE", options_.service)->required();
        app.add_option("NAME", options_.name, "The resource")->required(needsName);
        return app;
    }

    CLI::App& forService(CLI::App& app) {
        app.add_option("SERVICE", options_.service, "Only this service");
        return app;
    }

    void addReading() {
        forService(add(app_, "status", status, "Show each resource's state and its last five seconds"))
            .add_flag("--problems", options_.problems, "Only those with a problem");
        CLI::App& watching =
            forService(add(app_, "watch", watch, "Keep the status on screen; into a pipe, print each change"));
        watching.add_flag("--problems", options_.problems, "Only those with a problem");
        watching.add_option("--for", options_.duration, "End after this long")->type_name("DURATION");
        forService(add(app_, "overrides", overrides, "List all that differs from the config files"));
        CLI::App& listing = forService(add(app_, "events", events, "List the latest events, or the audit trail"));
        listing.add_flag("--audit", options_.audit, "Who changed what, when and why");
        listing.add_option("--limit", options_.limit, "How many; default 50")->check(CLI::Range(1, 1'000'000));
        CLI::App& exporting =
            add(app_, "export", exportConfig, "Print a service's config with its overrides folded in");
        exporting.add_option("SERVICE", options_.service)->required();
        exporting.add_option("--base", options_.base, "Take the other sections from this config")->type_name("FILE");
    }

    void addSteering() {
        lasting(
            onResource(addOverriding(app_, "degrade", degrade, "Switch off a resource and those under it, or a tier"),
                       false))
            .add_option("--tier", options_.tier, "optional, normal or critical");
        CLI::App& restoring = onResource(addOverriding(app_, "restore", restore, "Switch it on again"), false);
        restoring.add_option("--tier", options_.tier, "optional, normal or critical");
        restoring.add_flag("--force", options_.force, "Also lift an override that covers more");
        lasting(onResource(
                    addOverriding(app_, "breaker", breaker, "Hold a breaker open or closed, release it, or reset it")))
            .add_option("STATE", options_.state, "open, closed, release or reset")
            ->required();
        CLI::App& setting =
            lasting(onResource(addOverriding(app_, "policy", policy, "Show or change a resource's policy")));
        setting.add_option("SETTINGS", options_.words, "Such as timeout=300ms limit.rate=100/s retry=off");
        setting.add_flag("--force", options_.force, "Change how long the settings made earlier last");
        setting.add_flag("--lift", options_.lift, "Return to the config file");
        addRoute();
        onResource(addChange(app_, "replay", replay, "Try an outbox's dead letters again"));
        onResource(addChange(app_, "discard", discard, "Delete one dead letter"))
            .add_option("MESSAGE", options_.words, "Its id")
            ->required()
            ->expected(1);
    }

    void addRoute() {
        RouteOptions& given = options_.route;
        CLI::App& routing =
            lasting(addOverriding(app_, "route", route, "Show routes; move a group or a customer; drain a machine"));
        routing.add_option("ROUTE", options_.name);
        routing.add_option("GROUP", options_.group);
        routing.add_option("WEIGHTS", options_.words, "Such as grey=20 production=80");
        routing.add_option("--service", options_.service, "Only this caller of the route");
        routing.add_flag("--withdraw-when-worse", given.withdrawWhenWorse,
                         "Each instance takes the candidate to 0% if it finds it worse");
        const auto pairs = [&routing](const char* name, std::vector<std::string>& words, const char* description) {
            repeatable(routing.add_option(name, words, description))->type_name("ATTRIBUTE=VALUE");
        };
        pairs("--match", given.match, "Add or redefine the group, for requests with this value; repeatable");
        pairs("--prefix", given.prefix, "The same, for values that begin so");
        pairs("--cidr", given.cidr, "The same, for addresses in this range");
        routing.add_option("--before", given.before, "Put it before this group")->type_name("GROUP");
        auto* customer =
            routing.add_option("--customer", given.customer, "Put this sticky key in the group")->type_name("KEY");
        routing.add_flag("--over-pinned", given.overPinned, "Even when it matches a pinned group; needs --force")
            ->needs(customer);
        auto* drain = routing.add_option("--drain", given.drain, "Give this endpoint no new calls")
                          ->type_name("URL")
                          ->excludes(customer);
        pairs("--try", given.tried, "Show where a request with these attributes would go");
        routing.add_flag("--lift", options_.lift, "Return the group, the customer or the endpoint to the config file");
        routing.add_flag("--back", given.back, "Move the candidate pool's share of every group to the stable pool")
            ->excludes(customer, drain);
        routing.add_flag("--force", options_.force, "Move a pinned group, or use a pool with no healthy endpoint");
    }

    void addBatches() {
        CLI::App& undoing = addOverriding(app_, "undo", undo, "Take a change back");
        undoing.add_option("CHANGE", options_.name, "Its id; default: your token's last");
        undoing.add_flag("--force", options_.force, "Move a pinned group");
        CLI::App& unmasking = addChange(app_, "unmask", unmask, "With etcd: lift the instances' own overrides");
        unmasking.add_option("SERVICE", options_.service)->required();
        unmasking.add_option("TARGET", options_.name, "Only those on this target, as overrides lists it");
        unmasking.add_flag("--force", options_.force, "Move a pinned group");
        CLI::App& playbook = add(app_, "playbook", listPlaybooks, "List, apply or lift named batches of overrides");
        add(playbook, "list", listPlaybooks, "Those in your settings, and those in force");
        CLI::App& applying = lasting(addOverriding(playbook, "apply", applyPlaybook, "Set all its overrides"));
        applying.add_option("PLAYBOOK", options_.name, "A name or a file")->required();
        applying.add_flag("--force", options_.force, "Apply it wherever it fits, and move pinned groups");
        addOverriding(playbook, "lift", liftPlaybook, "Lift the overrides that it still owns")
            .add_option("PLAYBOOK", options_.name, "A name or a file")
            ->required();
    }

    void addLocal() {
        add(app_, "check", check, "Check config, environment and playbook files")
            .add_option("FILE", options_.words)
            ->required();
        CLI::App& token =
            add(app_, "token", showToken, "Show whom the agents take you for; or make, keep or forget a token");
        CLI::App& making = add(token, "new", makeToken, "Make a token, and print its entry for the config");
        making.add_option("NAME", options_.name, "Recorded as the author of its changes")->required();
        making.add_option("--role", options_.role, "viewer or operator; default operator");
        making.add_option("--file", options_.file, "Write it to this new file instead of showing it");
        add(token, "set", storeToken, "Read a token from standard input into the keychain");
        add(token, "forget", forgetToken, "Remove it from the keychain");
    }

    Options options_;
    CLI::App app_{"Watches Switchyard agents, and degrades, trips and reroutes through them.", "yardctl"};
    std::map<const CLI::App*, Command> commands_;
};

Exit fail(Exit code, const std::exception& error, bool asJson) {
    if (asJson) {
        printJson(json::object{{"result", nameOf(code)}, {"error", excerpt(error.what(), 8000)}});
    }
    warn(error.what());
    return code;
}

Exit run(int argc, char** argv) {
    const bool asJson = std::count(argv, argv + argc, std::string_view{"--json"}) > 0;
    try {
        CommandLine line;
        const Command command = line.parse(argc, argv);
        const Exit code = command == nullptr ? Exit::Done : command(line.options());
        // An export that did not reach its file must not pass for done. A change that was made stays made.
        if ((std::fflush(stdout) != 0 || std::ferror(stdout) != 0) && code == Exit::Done) {
            warn("the output could not be written");
            return Exit::Partly;
        }
        return code;
    } catch (const Misuse& error) {
        return fail(Exit::Misuse, error, asJson);
    } catch (const std::exception& error) {
        return fail(Exit::Refused, error, asJson);
    }
}

}  // namespace
}  // namespace switchyard::ctl

int main(int argc, char** argv) {
    // Qt would warn of a locale that is not UTF-8 on every run. It is given no arguments, so that it takes none.
    qputenv("LC_ALL", "C.UTF-8");
    int qtArguments = 1;
    const QCoreApplication application{qtArguments, argv};
    return static_cast<int>(switchyard::ctl::run(argc, argv));
}
