#include <switchyard/base/text.h>
#include <switchyard/config/policy_reader.h>
#include <switchyard/protocol/codec.h>
#include <switchyard/protocol/json_reading.h>
#include <switchyard/protocol/records.h>

#include <format>

namespace switchyard {
namespace {

struct ValueKey {
    std::string_view name;
    bool required = true;
};

std::vector<ValueKey> valueKeysOf(OverrideKind kind) {
    switch (kind) {
    case OverrideKind::Breaker:
        return {{"state"}};
    case OverrideKind::Policy:
        return {{"policy"}};
    case OverrideKind::Route:
        return {{"weights"}, {"withdraw_when_worse", false}};
    case OverrideKind::Group:
        return {{"match"}, {"weights"}, {"before", false}};
    case OverrideKind::Customer:
        return {{"group"}, {"over_pinned", false}};
    default:
        return {};
    }
}

std::string textUpTo(const Field& field, std::size_t mostBytes) {
    if (field.text().find_first_not_of(" \t\r\n") == std::string::npos) {
        field.refuse("cannot be empty");
    }
    if (field.text().size() > mostBytes) {
        field.refuse(std::format("can be at most {} bytes long", mostBytes));
    }
    return field.text();
}

std::string readReason(const Field& field) { return textUpTo(field, 2000); }
std::string readShortText(const Field& field) { return textUpTo(field, (2 * maxNameBytes) + 1); }

/// The keys that a PUT's body and an edit in a batch share.
std::vector<Field::Key> editKeys(Edit& edit, const json::value& source, bool sets) {
    std::vector<Field::Key> keys{{"expect", [&edit](const Field& field) {
                                      edit.expectedRevision = field.node().kind == Node::Kind::Null ? "" : field.text();
                                  }}};
    if (sets) {
        edit.value = "{}";
        keys.push_back({"ttl", into(edit.ttl, readTtl)});
        for (const ValueKey& key : valueKeysOf(edit.key.kind)) {
            const auto keep = [&edit, &source, name = key.name](const Field& /*checkedByResolve*/) {
                json::value value = parseJson(edit.value.value_or("{}"));
                value.as_object()[name] = wire::member(source, name);
                edit.value = toText(value);
            };
            keys.push_back({key.name, keep, key.required});
        }
    }
    return keys;
}

Edit readEdit(const Field& field, const json::value& source) {
    const auto required = [&field](std::string_view name) {
        const std::vector<Field> entries = field.entries();
        const auto found = std::ranges::find(entries, name, &Field::key);
        if (found == entries.end()) {
            field.refuse(std::format("\"{}\" is required", name));
        }
        return *found;
    };
    const Field op = required("op");
    if (op.text() != "set" && op.text() != "lift" && op.text() != "exempt") {
        op.refuse(std::format("expected set, lift or exempt, not \"{}\"", op.text()));
    }
    Edit edit{.key = {required("kind").choice<OverrideKind>(), readShortText(required("target"))}};
    std::vector<Field::Key> keys = editKeys(edit, source, op.text() == "set");
    if (op.text() == "exempt") {
        edit.value = exemptValue;
        keys.push_back({"ttl", into(edit.ttl, readTtl)});
    }
    for (const std::string_view name : {"op", "kind", "target"}) {
        keys.push_back({name, [](const Field& /*readAbove*/) {}});
    }
    field.readKeys(keys);
    return edit;
}

/// Reads a request's own keys, and those that every write has.
void readRequest(const Node& tree, Change& change, std::vector<Field::Key> keys) {
    keys.push_back({"instance", into(change.instance, readShortText)});
    keys.push_back({"dry_run", into(change.dryRun, &Field::boolean)});
    keys.push_back({"allow_memory_only", into(change.allowMemoryOnly, &Field::boolean)});
    Field{tree}.readKeys(keys);
}

Change decodeSingle(OverrideKey key, std::string_view text, bool sets) {
    const json::value source = parseJson(text.empty() ? "{}" : text);
    const Node tree = toNode(source);
    Change change{.edits = {{.key = std::move(key)}}};
    std::vector<Field::Key> keys = editKeys(change.edits.front(), source, sets);
    keys.push_back({"reason", into(change.reason, readReason), sets});
    keys.push_back({"force", into(change.force, &Field::boolean)});
    keys.push_back({"id", into(change.id, readShortText)});
    keys.push_back({"scope", into(change.scope, &Field::choice<Scope>)});
    readRequest(tree, change, std::move(keys));
    return change;
}

}  // namespace

Change decodeSet(OverrideKey key, std::string_view text) { return decodeSingle(std::move(key), text, true); }

Change decodeLift(OverrideKey key, std::string_view text) { return decodeSingle(std::move(key), text, false); }

Change decodeChange(std::string_view text) {
    const json::value source = parseJson(text);
    const Node tree = toNode(source);
    Change change;
    const auto readEdits = [&](const Field& field) {
        constexpr std::size_t mostEdits = 1000;
        const json::array& sources = wire::itemsOf(wire::member(source, "edits"));
        if (sources.empty() || sources.size() > mostEdits) {
            field.refuse(std::format("expected a list of 1 to {} edits", mostEdits));
        }
        for (const Field& item : field.items()) {
            Edit edit = readEdit(item, sources[change.edits.size()]);
            if (std::ranges::count(change.edits, edit.key, &Edit::key) > 0) {
                item.refuse("an earlier edit has the same kind and target");
            }
            change.edits.push_back(std::move(edit));
        }
    };
    readRequest(tree, change,
                {{"id", into(change.id, readShortText), true},
                 {"reason", into(change.reason, readReason), true},
                 {"force", into(change.force, &Field::boolean)},
                 {"playbook", into(change.playbook, readShortText)},
                 {"undo", into(change.undo, readShortText)},
                 {"scope", into(change.scope, &Field::choice<Scope>)},
                 {"edits", readEdits}});
    if (change.edits.empty() == change.undo.empty()) {
        Field{tree}.refuse(R"(it needs either "edits" or "undo")");
    }
    return change;
}

Change decodeAction(std::string_view text) {
    const Node tree = toNode(parseJson(text));
    const Field root{tree};
    Change change;
    Action action;
    readRequest(tree, change,
                {{"action", into(action.kind, &Field::choice<ActionKind>), true},
                 {"target", into(action.target, readShortText), true},
                 {"message", into(action.message, readShortText)},
                 {"reason", into(change.reason, readReason), true},
                 {"id", into(change.id, readShortText)}});
    if (action.kind == ActionKind::Discard && action.message.empty()) {
        root.refuse(R"("message" is required: dead letters are discarded one at a time, by id)");
    }
    if (action.kind == ActionKind::ResetBreaker && !action.message.empty()) {
        root.refuse(R"("message" is for replay and discard)");
    }
    change.action = std::move(action);
    return change;
}

std::string encodeChange(const Change& change) {
    json::array edits;
    for (const Edit& edit : change.edits) {
        json::object object = parseJson(edit.value.value_or("{}")).as_object();
        const char* op = object.erase("exempt") > 0 ? "exempt" : "set";
        object["op"] = edit.value ? op : "lift";
        object["kind"] = nameOf(edit.key.kind);
        object["target"] = edit.key.target;
        if (edit.ttl) {
            object["ttl"] = formatDuration(*edit.ttl);
        }
        if (edit.expectedRevision) {
            object["expect"] = *edit.expectedRevision;
        }
        edits.emplace_back(std::move(object));
    }
    json::object root{{"id", change.id}, {"reason", change.reason}};
    if (change.action) {
        wire::putAction(root, *change.action);
    }
    if (!edits.empty()) {
        root["edits"] = std::move(edits);
    }
    wire::putIfSet(root, "force", change.force && !change.action);
    if (change.scope && !change.action) {
        root["scope"] = nameOf(*change.scope);
    }
    wire::putIfSet(root, "instance", change.instance);
    wire::putIfSet(root, "undo", change.undo);
    wire::putIfSet(root, "playbook", change.playbook);
    wire::putIfSet(root, "dry_run", change.dryRun);
    wire::putIfSet(root, "allow_memory_only", change.allowMemoryOnly);
    return toText(root);
}

std::string encodeReceipt(const Receipt& receipt) {
    json::object root{{"id", receipt.id},
                      {"revision", receipt.revision},
                      {"repeated", receipt.repeated},
                      {"superseded", receipt.superseded},
                      {"dry_run", receipt.dryRun},
                      {"memory_only", receipt.memoryOnly},
                      {"scope", nameOf(receipt.scope)},
                      {"edits", wire::stepsToJson(receipt.steps)}};
    wire::putIfSet(root, "masked", receipt.masked);
    wire::putIfSet(root, "inactive", receipt.inactive);
    return toText(root);
}

Receipt decodeReceipt(std::string_view text) {
    const json::value root = parseJson(text);
    return {wire::textAt(root, "id"),
            wire::textAt(root, "revision"),
            wire::flagAt(root, "repeated"),
            wire::flagAt(root, "superseded"),
            wire::flagAt(root, "dry_run"),
            wire::flagAt(root, "memory_only"),
            wire::stepsFrom(wire::member(root, "edits")),
            wire::enumAt<Scope>(root, "scope").value_or(Scope::Instance),
            wire::flagAt(root, "masked"),
            wire::textAt(root, "inactive")};
}

std::string encodeProblem(const Problem& problem, std::string_view title) {
    return toText(
        json::object{{"title", title}, {"status", problem.status}, {"code", problem.code}, {"detail", problem.detail}});
}

Problem decodeProblem(std::string_view text) {
    const json::value root = parseJson(text);
    Problem problem{static_cast<int>(wire::numberOf(wire::member(root, "status")) % 1000), wire::textAt(root, "code"),
                    wire::textAt(root, "detail")};
    if (problem.code.empty()) {
        throw InvalidValue{{}, "it is not an agent's refusal"};
    }
    return problem;
}

}  // namespace switchyard
