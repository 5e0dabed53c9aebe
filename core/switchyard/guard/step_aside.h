#pragma once

#include <switchyard/guard/resource.h>

#include <deque>

namespace switchyard::detail {

/// Degrades resources while those they step aside for are in trouble. The resources must outlive it. Thread-safe.
class StepAside {
public:
    StepAside() = default;
    StepAside(const StepAside&) = delete;
    StepAside& operator=(const StepAside&) = delete;
    /// Nothing would bring them back later, so all come back now.
    ~StepAside();

    /// With nothing to watch, it comes back. Otherwise it keeps its state.
    void link(Resource& resource, std::vector<Resource*> watched, Duration calm);
    /// Call it often.
    void follow(TimePoint now);

private:
    struct Watch {
        /// Totals over about the last two seconds, oldest first.
        std::deque<Counts> readings;
        /// In figures. Empty while there is none.
        std::string trouble;
    };

    struct Link {
        std::vector<Resource*> watched;
        Duration calm{};
        bool aside = false;
        int doublings = 0;
        TimePoint troubledAt;
        /// Trouble before this shows that it came back too soon.
        TimePoint shakyUntil = TimePoint::min();
    };

    static void read(Resource& resource, Watch& watch, TimePoint now);
    void decide(Resource& resource, Link& link, TimePoint now);
    static void announce(Resource& resource, const std::string& forWhom, std::string message);

    std::mutex mutex_;
    std::map<Resource*, Link> links_;
    std::map<Resource*, Watch> watches_;
    TimePoint nextLook_ = TimePoint::min();
};

}  // namespace switchyard::detail
