#include <switchyard/protocol/records.h>

#include <switchyard/protocol/codec.h>
#include <switchyard/protocol/json_reading.h>
#include <switchyard/protocol/timestamp.h>

namespace switchyard {
namespace wire {
namespace {

WallTime timeAt(const json::value& parent, std::string_view key) {
    return parseTimestamp(textAt(parent, key)).value_or(WallTime{});
}

void putScope(json::object& object, Scope scope) {
    if (scope != Scope::Instance) {
        object["scope"] = nameOf(scope);
    }
}

template <class Record>
std::vector<Record> listAt(std::string_view text, std::string_view key, Record (*read)(const json::value&)) {
    const json::value root = parseJson(text);
    if (!member(root, key).is_array()) {
        throw InvalidValue{{}, "it is not an agent's answer"};
    }
    std::vector<Record> records;
    std::ranges::transform(itemsOf(member(root, key)), std::back_inserter(records), read);
    return records;
}

}  // namespace

json::object toJson(const Override& entry) {
    json::object object{{"value", parseJson(entry.value)}, {"author", entry.author},
                        {"reason", entry.reason},          {"change_id", entry.changeId},
                        {"revision", entry.revision},      {"created_at", formatTimestamp(entry.createdAt)}};
    if (entry.expiresAt) {
        object["expires_at"] = formatTimestamp(*entry.expiresAt);
    }
    putIfSet(object, "playbook", entry.playbook);
    putIfSet(object, "memory_only", entry.memoryOnly);
    putScope(object, entry.scope);
    return object;
}

json::object toJson(const OverrideKey& key, const Override& entry) {
    json::object object{{"kind", nameOf(key.kind)}, {"target", key.target}};
    const json::object rest = toJson(entry);
    object.insert(rest.begin(), rest.end());
    return object;
}

Override overrideFrom(const json::value& value) {
    return {.value = member(value, "value").is_object() ? toText(member(value, "value")) : "{}",
            .author = textAt(value, "author"),
            .reason = textAt(value, "reason"),
            .changeId = textAt(value, "change_id"),
            .revision = textAt(value, "revision"),
            .createdAt = timeAt(value, "created_at"),
            .expiresAt = parseTimestamp(textAt(value, "expires_at")),
            .playbook = textAt(value, "playbook"),
            .memoryOnly = flagAt(value, "memory_only"),
            .scope = enumAt<Scope>(value, "scope").value_or(Scope::Instance)};
}

json::array toJson(const Overrides& overrides) {
    json::array list;
    for (const auto& [key, entry] : overrides) {
        list.emplace_back(toJson(key, entry));
    }
    return list;
}

Overrides overridesFrom(const json::value& list) {
    Overrides overrides;
    for (const json::value& value : itemsOf(list)) {
        if (const auto kind = enumAt<OverrideKind>(value, "kind")) {
            overrides[{*kind, textAt(value, "target")}] = overrideFrom(value);
        }
    }
    return overrides;
}

json::object toJson(const Event& event) {
    json::object object{{"seq", event.seq},           {"time", formatTimestamp(event.time)},
                        {"kind", nameOf(event.kind)}, {"subject", event.subject},
                        {"pool", event.pool},         {"state", event.state},
                        {"message", event.message}};
    putIfSet(object, "topic", event.topic);
    putIfSet(object, "observe_only", event.observeOnly);
    return object;
}

Event eventFrom(const json::value& value) {
    return {.seq = countOf(member(value, "seq")),
            .time = timeAt(value, "time"),
            .kind = enumAt<EventKind>(value, "kind").value_or(EventKind::Notice),
            .subject = textAt(value, "subject"),
            .pool = textAt(value, "pool"),
            .state = textAt(value, "state"),
            .message = textAt(value, "message"),
            .topic = textAt(value, "topic"),
            .observeOnly = flagAt(value, "observe_only")};
}

json::object toJson(const Alarm& alarm) {
    return {{"name", alarm.name}, {"since", formatTimestamp(alarm.since)}, {"message", alarm.message}};
}

Alarm alarmFrom(const json::value& value) {
    return {textAt(value, "name"), timeAt(value, "since"), textAt(value, "message")};
}

json::array stepsToJson(const std::vector<Step>& steps) {
    const auto side = [](const std::optional<Override>& entry) {
        return entry ? json::value(toJson(*entry)) : json::value{};
    };
    json::array list;
    for (const Step& step : steps) {
        list.emplace_back(json::object{{"kind", nameOf(step.key.kind)},
                                       {"target", step.key.target},
                                       {"before", side(step.before)},
                                       {"after", side(step.after)}});
    }
    return list;
}

std::vector<Step> stepsFrom(const json::value& list) {
    const auto side = [](const json::value& value) {
        return value.is_object() ? std::optional{overrideFrom(value)} : std::nullopt;
    };
    std::vector<Step> steps;
    for (const json::value& value : itemsOf(list)) {
        if (const auto kind = enumAt<OverrideKind>(value, "kind")) {
            steps.push_back(
                {{*kind, textAt(value, "target")}, side(member(value, "before")), side(member(value, "after"))});
        }
    }
    return steps;
}

ChangeRecord recordFrom(const json::value& value) {
    const auto action = enumAt<ActionKind>(value, "action");
    return {.id = textAt(value, "id"),
            .revision = textAt(value, "revision"),
            .time = timeAt(value, "time"),
            .author = textAt(value, "author"),
            .reason = textAt(value, "reason"),
            .steps = stepsFrom(member(value, "edits")),
            .action = action ? std::optional{Action{*action, textAt(value, "target"), textAt(value, "message")}}
                             : std::nullopt,
            .playbook = textAt(value, "playbook"),
            .undoes = textAt(value, "undoes"),
            .memoryOnly = flagAt(value, "memory_only"),
            .scope = enumAt<Scope>(value, "scope").value_or(Scope::Instance)};
}

void putAction(json::object& object, const Action& action) {
    object["action"] = nameOf(action.kind);
    object["target"] = action.target;
    putIfSet(object, "message", action.message);
}

json::object toJson(const ChangeRecord& record) {
    json::object object{
        {"id", record.id},         {"revision", record.revision}, {"time", formatTimestamp(record.time)},
        {"author", record.author}, {"reason", record.reason},     {"edits", stepsToJson(record.steps)}};
    if (record.action) {
        putAction(object, *record.action);
    }
    putIfSet(object, "playbook", record.playbook);
    putIfSet(object, "undoes", record.undoes);
    putIfSet(object, "memory_only", record.memoryOnly);
    putScope(object, record.scope);
    return object;
}

}  // namespace wire

std::string encodeEvents(const std::vector<Event>& events) {
    return toText(json::object{{"events", wire::listOf(events)}});
}

std::vector<Event> decodeEvents(std::string_view text) { return wire::listAt(text, "events", wire::eventFrom); }

std::string encodeAudit(const std::vector<ChangeRecord>& records) {
    return toText(json::object{{"changes", wire::listOf(records)}});
}

std::vector<ChangeRecord> decodeAudit(std::string_view text) { return wire::listAt(text, "changes", wire::recordFrom); }

}  // namespace switchyard
