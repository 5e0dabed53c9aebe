#pragma once

#include <switchyard/fleet/history/history_file.h>
#include <switchyard/fleet/snapshot.h>

namespace switchyard::fleet {

/// The charts of a stretch of history, for every resource and pool.
class Backdrop {
public:
    /// Charts come with timelines, in about `chartSeconds` samples. Figures are one sample.
    enum class Use : std::uint8_t { Charts, Figures };

    /// The stretch may grow to whole samples, and to whole minutes where no seconds are kept. Throws as the file does.
    Backdrop(HistoryFile& file, Stretch stretch, Use use = Use::Charts);

    /// Gives it these charts and timelines. Its recent figures stay.
    void layUnder(Snapshot& snapshot) const;
    /// Gives it these figures as its recent ones.
    void setRecent(Snapshot& snapshot) const;

private:
    struct Subject {
        std::vector<int> covered;
        ByName<std::vector<Tally>> tallies{};
        ByName<std::vector<Sample>> samples{};
    };
    using InstanceKey = std::pair<ResourceKey, std::string>;

    void add(const Block& block, std::int64_t from);
    void readTimelines(HistoryFile& file);
    void fill(Activity& activity, const std::string& subject, const std::string& name) const;

    Stretch stretch_;
    std::int64_t step_ = 1;
    ByName<Subject> subjects_;
    std::map<InstanceKey, std::vector<ConditionChange>> timelines_;
    /// Where the console was not running.
    std::vector<Stretch> gaps_;
};

/// The fleet as it was at a moment, with the charts of a stretch around it and no events. Throws as the file does.
[[nodiscard]] Snapshot recall(HistoryFile& file, Stretch stretch, std::int64_t moment);

}  // namespace switchyard::fleet
