#pragma once

#include <switchyard/cluster/follower.h>
#include <switchyard/protocol/status.h>

namespace switchyard::etcd {

/// One instance's part in judging a release together with every other that has the same change, in whichever service.
///
/// Each draws a numbered ticket before its evidence counts, and is allowed that ticket's share of the chance of a false
/// alarm. The shares add up to less than one however many come and go, so any one verdict can stand for all.
/// Thread-safe. The client must be stopped before it is destroyed.
class Trials {
public:
    Trials(Surroundings surroundings, std::string instance);

    /// Takes the overrides in force, and returns the shares by revision. One that etcd gives no ticket for is left out.
    [[nodiscard]] ByName<double> sharesFor(const Setup& setup);
    /// Passes on this instance's verdicts of "worse", and adds those of the others.
    void exchange(std::vector<VerdictReport>& verdicts);

private:
    struct Trial {
        std::string changeId;
        std::int64_t ticket = 0;
        bool ticketFailed = false;
        /// etcd's revision. An earlier verdict was on an earlier trial, such as one whose withdrawal has been undone.
        std::int64_t since = 0;
        std::set<std::string> told{};
        /// Reasons, by target.
        ByName<std::string> heard{};
    };

    void attend();
    void attendRegularly();
    void tell();
    void drawTicket(const std::string& revision, const std::string& changeId);
    void listen(const std::string& revision, const Trial& trial);

    Surroundings at_;
    std::string instance_;
    std::mutex mutex_;
    ByName<Trial> byRevision_;
    /// Verdicts that etcd does not have yet. They outlast their trials, and are the worker's.
    std::vector<json::object> untold_;
};

}  // namespace switchyard::etcd
