#include <switchyard/cluster/last_known.h>

#include <switchyard/protocol/json_reading.h>

#include <format>
#include <fstream>
#include <ranges>
#include <sstream>

namespace switchyard::etcd {
namespace {

/// Each takes one of a transaction's 128 operations to look for.
constexpr std::size_t mostSeen = 100;

std::vector<Summary> summariesAt(const json::value& parent, std::string_view key) {
    std::vector<Summary> summaries;
    std::ranges::transform(wire::itemsOf(wire::member(parent, key)) | std::views::take(mostSeen),
                           std::back_inserter(summaries), summaryFrom);
    return summaries;
}

json::array summariesToJson(const std::vector<Summary>& summaries) {
    json::array list;
    for (const Summary& summary : summaries) {
        list.emplace_back(toJson(summary));
    }
    return list;
}

}  // namespace

LastKnown::LastKnown(const StateDirectory& directory, std::string key) : directory_{&directory}, key_{std::move(key)} {
    std::ifstream file{directory.path() / fileName};
    if (!file) {
        whyEmpty_ = "it has never read them";
        return;
    }
    try {
        std::ostringstream text;
        text << file.rdbuf();
        const json::value root = parseJson(text.str());
        ServiceState state = stateFrom(root);
        if (wire::textAt(root, "key") != key_) {
            throw InvalidValue{{}, "it is of another service or prefix"};
        }
        state_ = std::move(state);
        seen_ = summariesAt(root, "seen");
        lost_ = summariesAt(root, "lost");
    } catch (const InvalidValue& error) {
        whyEmpty_ = std::format("{} cannot be used: {}", fileName, error.what());
    }
}

void LastKnown::save() const {
    json::object root = toJson(state_);
    root["key"] = key_;
    root["seen"] = summariesToJson(seen_);
    root["lost"] = summariesToJson(lost_);
    directory_->replace(fileName, toText(root));
}

void LastKnown::take(ServiceState next, const std::set<std::string>& missing, WallTime now) {
    const bool isNews = !next.revision.empty() && std::ranges::count(seen_, next.last.id, &Summary::id) == 0;
    if (isNews) {
        // A loss is dealt with once all that it touched has been changed again.
        for (Summary& loss : lost_) {
            std::erase_if(loss.keys,
                          [&](const std::string& key) { return std::ranges::count(next.last.keys, key) > 0; });
        }
        std::erase_if(lost_, [](const Summary& loss) { return loss.keys.empty(); });
    }
    for (const Summary& change : seen_) {
        if (missing.contains(change.id) && change.number > next.dropped) {
            lost_.emplace_back(change).lostAt = now;
        }
    }
    std::erase_if(seen_, [&](const Summary& change) { return missing.contains(change.id); });
    if (isNews) {
        seen_.push_back(next.last);
    }
    for (std::vector<Summary>* list : {&seen_, &lost_}) {
        list->erase(list->begin(), list->end() - std::min(std::ssize(*list), std::ptrdiff_t{mostSeen}));
    }
    state_ = std::move(next);
    whyEmpty_.clear();
}

bool LastKnown::forgetOldLosses(WallTime now) {
    return std::erase_if(lost_, [now](const Summary& loss) { return now - loss.lostAt > std::chrono::hours{1}; }) > 0;
}

std::vector<std::string> LastKnown::lost() const {
    std::vector<std::string> texts;
    std::ranges::transform(std::views::reverse(lost_), std::back_inserter(texts), &Summary::text);
    return texts;
}

}  // namespace switchyard::etcd
