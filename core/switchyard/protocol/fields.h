#pragma once

#include <switchyard/protocol/json_reading.h>
#include <switchyard/protocol/pattern_status.h>

// Plain structs to and from JSON. Both directions follow one list of each struct's fields, its `fieldsOf`.
namespace switchyard::wire {

template <class State, class Plain>
concept Is = std::same_as<std::remove_const_t<State>, Plain>;

void fieldsOf(Is<Evidence> auto& state, const auto& field) {
    field("calls", state.calls);
    field("faults", state.faults);
    field("timeouts", state.timeouts);
    field("slow", state.slow);
}

void fieldsOf(Is<BreakerStatus> auto& state, const auto& field) {
    field("state", state.state);
    field("forced", state.forced);
    field("cause", state.cause);
    field("age_ms", state.age);
    field("trip_cause", state.tripCause);
    field("next_probe_ms", state.untilProbe);
    field("repeats", state.repeats);
    field("recover", state.recovery);
    field("window", state.window);
}

void fieldsOf(Is<BulkheadStatus> auto& state, const auto& field) {
    field("kind", state.kind);
    field("limit", state.limit);
    field("inside", state.inside);
    field("waiting", state.waiting);
    field("queue", state.queue);
    field("threads", state.threads);
    field("unloaded_us", state.unloaded);
}

void fieldsOf(Is<RetryStatus> auto& state, const auto& field) {
    field("retries", state.retries);
    field("budget", state.budget);
}

void fieldsOf(Is<KeyUsage> auto& state, const auto& field) {
    field("key", state.key);
    field("calls", state.calls);
    field("refused", state.refused);
}

void fieldsOf(Is<KeysStatus> auto& state, const auto& field) {
    field("tracked", state.tracked);
    field("overflowed", state.overflowed);
    field("blocks", state.blocks);
    field("heaviest", state.heaviest);
}

void fieldsOf(Is<FleetLimitStatus> auto& state, const auto& field) {
    field("leased", state.leased);
    field("share_ppm", state.sharePpm);
    field("instances", state.instances);
}

void fieldsOf(Is<LimitReport> auto& state, const auto& field) {
    field("spent", state.whole.spent);
    field("capacity", state.whole.capacity);
    field("cold_permille", state.whole.cold.tenths);
    field("blocked_ms", state.whole.blockedFor);
    field("keys", state.keys);
    field("fleet", state.fleet);
}

void fieldsOf(Is<CacheStatus> auto& state, const auto& field) {
    field("entries", state.entries);
    field("hits", state.hits);
    field("loads", state.loads);
    field("shared", state.shared);
    field("stale", state.stale);
    field("failed", state.failed);
}

void fieldsOf(Is<DeadLetter> auto& state, const auto& field) {
    field("id", state.id);
    field("key", state.key);
    field("error", state.error);
    field("attempts", state.attempts);
    field("holds", state.holds);
}

void fieldsOf(Is<OutboxStatus> auto& state, const auto& field) {
    field("messages", state.messages);
    field("bytes", state.bytes);
    field("dead", state.dead);
    field("oldest_ms", state.oldest);
    field("accepted", state.accepted);
    field("delivered", state.delivered);
    field("refused", state.refused);
    field("problem", state.problem);
    field("dead_letters", state.deadLetters);
    field("failing", state.failing);
}

void fieldsOf(Is<GateReport> auto& state, const auto& field) {
    field("breaker", state.breaker);
    field("bulkhead", state.bulkhead);
    field("retry", state.retry);
    field("would_have_been", state.wouldReject);
}

void fieldsOf(Is<ResourceReport> auto& state, const auto& field) {
    field("aside_for", state.asideFor);
    field("limit", state.limit);
    field("cache", state.cache);
    field("outbox", state.outbox);
}

using ByOutcome = std::array<std::uint64_t, outcomeCount>;

/// A duration's key ends with its unit.
inline Duration unitOf(std::string_view key) {
    return key.ends_with("_us") ? Duration{std::chrono::microseconds{1}} : std::chrono::milliseconds{1};
}

/// Specialise it, with `write` and `read`, for a type that is not a list of fields.
template <class Value>
struct Spelling {};

template <class Value>
concept Spelled = requires { &Spelling<Value>::read; };

/// A vector, a set or a map, which is a list of its keys and values.
template <class Value>
concept Collection = !std::same_as<Value, std::string> && requires(Value values) {
    values.clear();
    values.begin();
};

template <class Entry>
    requires requires(Entry entry) { entry.first; }
void fieldsOf(Entry& entry, const auto& field) {
    field("key", entry.first);
    field("value", entry.second);
}

struct Writer {
    json::object* object;
    Zeros zeros;

    template <class Value>
    void operator()(std::string_view key, const Value& value) const {
        if constexpr (!Collection<Value> && std::equality_comparable<Value>) {
            if (zeros == Zeros::Omit && value == Value{}) {
                return;
            }
        }
        put((*object)[key], key, value);
    }

    template <class Value>
    void operator()(std::string_view key, const std::optional<Value>& value) const {
        if (value) {
            put((*object)[key], key, *value);
        }
    }

    void operator()(std::string_view key, BreakerState state) const { (*object)[key] = nameOf(state); }

    template <class Value>
    void put(json::value& target, std::string_view key, const Value& value) const {
        if constexpr (Spelled<Value>) {
            target = Spelling<Value>::write(value);
        } else if constexpr (Collection<Value>) {
            json::array& list = target.emplace_array();
            for (const auto& item : value) {
                put(list.emplace_back(nullptr), key, item);
            }
        } else if constexpr (NamedEnum<Value>) {
            target = nameOf(value);
        } else if constexpr (std::same_as<Value, Duration>) {
            target = (value + unitOf(key) - Duration{1}) / unitOf(key);
        } else if constexpr (std::same_as<Value, ByOutcome>) {
            const Writer counts{&target.emplace_object(), Zeros::Omit};
            for (std::size_t index = 0; index < outcomeCount; ++index) {
                counts(nameOf(static_cast<Outcome>(index)), value.at(index));
            }
        } else if constexpr (std::integral<Value> || std::same_as<Value, std::string>) {
            target = value;
        } else {
            fieldsOf(value, Writer{&target.emplace_object(), zeros});
        }
    }
};

struct Reader {
    const json::value* parent;
    /// The items of a list past this many are dropped.
    std::size_t longest = 100;

    template <class Value>
    void operator()(std::string_view key, Value& value) const {
        if (const json::value& source = member(*parent, key); !source.is_null()) {
            take(source, key, value);
        }
    }

    template <class Value>
    void take(const json::value& source, std::string_view key, std::optional<Value>& value) const {
        take(source, key, value.emplace());
    }

    template <class Values>
    void takeAll(const json::value& source, std::string_view key, Values& values) const {
        const json::array& items = itemsOf(source);
        for (const json::value& item : std::span{items.data(), std::min(items.size(), longest)}) {
            if constexpr (requires { typename Values::mapped_type; }) {
                std::pair<typename Values::key_type, typename Values::mapped_type> entry{};
                take(item, key, entry);
                values.insert(std::move(entry));
            } else {
                typename Values::value_type value{};
                take(item, key, value);
                values.insert(values.end(), std::move(value));
            }
        }
    }

    template <class Value>
    void take(const json::value& source, std::string_view key, Value& value) const {
        const std::string_view text = source.is_string() ? std::string_view{source.get_string()} : "";
        if constexpr (Spelled<Value>) {
            value = Spelling<Value>::read(source);
        } else if constexpr (Collection<Value>) {
            takeAll(source, key, value);
        } else if constexpr (NamedEnum<Value>) {
            value = parseEnum<Value>(text).value_or(value);
        } else if constexpr (std::same_as<Value, Duration>) {
            value = std::min<std::int64_t>(numberOf(source), std::chrono::years{100} / unitOf(key)) * unitOf(key);
        } else if constexpr (std::same_as<Value, ByOutcome>) {
            for (std::size_t index = 0; index < outcomeCount; ++index) {
                Reader{&source}(nameOf(static_cast<Outcome>(index)), value.at(index));
            }
        } else if constexpr (std::same_as<Value, bool>) {
            value = source == true;
        } else if constexpr (std::integral<Value>) {
            value = std::in_range<Value>(numberOf(source)) ? static_cast<Value>(numberOf(source)) : Value{};
        } else if constexpr (std::same_as<Value, std::string>) {
            value = text;
        } else {
            fieldsOf(value, Reader{&source, longest});
        }
    }
};

}  // namespace switchyard::wire
