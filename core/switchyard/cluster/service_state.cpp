#include <switchyard/cluster/service_state.h>

#include <switchyard/base/text.h>
#include <switchyard/cluster/etcd_keys.h>
#include <switchyard/protocol/json_reading.h>
#include <switchyard/protocol/records.h>
#include <switchyard/protocol/resolve.h>

#include <charconv>

namespace switchyard::etcd {
namespace {

void requireFormat(const json::value& value) {
    const std::int64_t format = wire::numberOf(wire::member(value, "format"));
    if (format != formatVersion) {
        throw InvalidValue{{}, format == 0 ? "Switchyard did not write it" : "a later version of Switchyard wrote it"};
    }
}

Summary summaryOf(const ChangeRecord& record) {
    Summary summary{numberOfServiceRevision(record.revision), record.id};
    std::vector<std::string> deeds;
    for (const Step& step : record.steps) {
        const std::string key = step.key.describe();
        deeds.push_back(step.after ? "set " + key + describeValue(step.after->value) : "lift " + key);
        if (constexpr std::size_t mostKeys = 10; summary.keys.size() < mostKeys) {
            summary.keys.push_back(key);
        }
    }
    summary.text = std::format("{} (change {} by {}: {})", excerpt(listSome(deeds), 300), record.id, record.author,
                               excerpt(record.reason, 100));
    return summary;
}

}  // namespace

std::string ServiceState::nextRevision() const { return std::format("s{}-{}", last.number + 1, randomHex(6)); }

std::int64_t numberOfServiceRevision(std::string_view revision) {
    std::int64_t number = 0;
    if (revision.starts_with('s')) {
        std::from_chars(revision.begin() + 1, revision.end(), number);
    }
    return std::max<std::int64_t>(number, 0);
}

ServiceState ServiceState::after(const ChangeRecord& record) const {
    ServiceState next{record.revision, revision, summaryOf(record), dropped, overrides, foreign};
    for (const Step& step : record.steps) {
        if (step.after) {
            next.overrides[step.key] = *step.after;
        } else {
            next.overrides.erase(step.key);
        }
    }
    return next;
}

json::object toJson(const Summary& summary) {
    json::object object{{"number", summary.number},
                        {"id", summary.id},
                        {"text", summary.text},
                        {"keys", json::array(summary.keys.begin(), summary.keys.end())}};
    wire::putIfSet(object, "lost_at", summary.lostAt.time_since_epoch().count());
    return object;
}

Summary summaryFrom(const json::value& value) {
    Summary summary{wire::numberOf(wire::member(value, "number")),
                    wire::textAt(value, "id"),
                    wire::textAt(value, "text"),
                    {},
                    WallTime{wire::millisAt(value, "lost_at")}};
    for (const json::value& key : wire::itemsOf(wire::member(value, "keys"))) {
        summary.keys.emplace_back(key.is_string() ? std::string_view{key.get_string()} : "");
    }
    return summary;
}

json::object toJson(const ServiceState& state) {
    json::array overrides = wire::toJson(state.overrides);
    overrides.insert(overrides.end(), state.foreign.begin(), state.foreign.end());
    return {{"format", formatVersion},    {"revision", state.revision}, {"parent", state.parent},
            {"last", toJson(state.last)}, {"dropped", state.dropped},   {"overrides", std::move(overrides)}};
}

ServiceState stateFrom(const json::value& value) {
    requireFormat(value);
    const json::value& overrides = wire::member(value, "overrides");
    ServiceState state{wire::textAt(value, "revision"), wire::textAt(value, "parent"),
                       summaryFrom(wire::member(value, "last")), wire::numberOf(wire::member(value, "dropped")),
                       wire::overridesFrom(overrides)};
    if (!overrides.is_array() || numberOfServiceRevision(state.revision) != state.last.number) {
        throw InvalidValue{{}, "part of it is missing"};
    }
    std::ranges::copy_if(overrides.get_array(), std::back_inserter(state.foreign),
                         [](const json::value& entry) { return !wire::enumAt<OverrideKind>(entry, "kind"); });
    return state;
}

std::string encodeRecord(const ChangeRecord& record) {
    json::object object = wire::toJson(record);
    object["format"] = formatVersion;
    object["digest"] = record.digest;
    return toText(object);
}

ChangeRecord decodeRecord(std::string_view text) {
    const json::value value = parseJson(text);
    requireFormat(value);
    ChangeRecord record = wire::recordFrom(value);
    record.digest = wire::textAt(value, "digest");
    return record;
}

}  // namespace switchyard::etcd
