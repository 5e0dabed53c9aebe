#pragma once

#include <string>
#include <vector>

namespace switchyard::ctl {

/// What only `route` takes. The lists hold `ATTRIBUTE=VALUE` words.
struct RouteOptions {
    bool back = false;
    bool withdrawWhenWorse = false;
    std::vector<std::string> match;
    std::vector<std::string> prefix;
    std::vector<std::string> cidr;
    std::string before;
    std::string customer;
    bool overPinned = false;
    std::string drain;
    std::vector<std::string> tried;
};

/// The command line, as typed.
struct Options {
    std::vector<std::string> agents;
    std::string environment;
    std::string caFile;
    std::vector<std::string> fingerprints;
    std::vector<std::string> instances;
    bool json = false;
    bool noDiscover = false;

    std::string service;
    /// A resource, a route, a playbook, a change or a token: whatever the command is about.
    std::string name;
    std::string group;
    std::string tier;
    std::string state;
    /// `KEY=VALUE` settings, files, or the id of a message.
    std::vector<std::string> words;

    std::string reason;
    std::string ttl;
    std::string id;
    bool yes = false;
    bool dryRun = false;
    bool force = false;
    bool allowMemoryOnly = false;
    bool lift = false;
    std::string scope;
    bool liftMasks = false;
    RouteOptions route;

    bool problems = false;
    bool audit = false;
    int limit = 50;
    std::string duration;
    std::string base;
    std::string role = "operator";
    std::string file;

    /// Something that only a change can use was given.
    [[nodiscard]] bool meansToChange() const {
        return !reason.empty() || !ttl.empty() || !id.empty() || dryRun || force || !scope.empty() || liftMasks;
    }
};

}  // namespace switchyard::ctl
