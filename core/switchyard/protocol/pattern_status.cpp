#include <switchyard/protocol/pattern_status.h>

#include <switchyard/protocol/json_reading.h>

namespace switchyard::wire {
namespace {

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

void fieldsOf(Is<LimitReport> auto& state, const auto& field) {
    field("spent", state.whole.spent);
    field("capacity", state.whole.capacity);
    field("cold_permille", state.whole.cold.tenths);
    field("blocked_ms", state.whole.blockedFor);
    field("keys", state.keys);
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
Duration unitOf(std::string_view key) {
    return key.ends_with("_us") ? Duration{std::chrono::microseconds{1}} : std::chrono::milliseconds{1};
}

struct Writer {
    json::object* object;
    Zeros zeros;

    template <class Value>
    void operator()(std::string_view key, const Value& value) const {
        if constexpr (std::equality_comparable<Value>) {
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

    template <class Value>
    void operator()(std::string_view key, const std::vector<Value>& values) const {
        json::array& list = (*object)[key].emplace_array();
        for (const Value& value : values) {
            put(list.emplace_back(nullptr), key, value);
        }
    }

    void operator()(std::string_view key, BreakerState state) const { (*object)[key] = nameOf(state); }

    template <class Value>
    void put(json::value& target, std::string_view key, const Value& value) const {
        if constexpr (NamedEnum<Value>) {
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

    template <class Value>
    void operator()(std::string_view key, Value& value) const {
        if (const json::value& source = member(*parent, key); !source.is_null()) {
            take(source, key, value);
        }
    }

    template <class Value>
    static void take(const json::value& source, std::string_view key, std::optional<Value>& value) {
        take(source, key, value.emplace());
    }

    template <class Value>
    static void take(const json::value& source, std::string_view key, std::vector<Value>& values) {
        constexpr std::size_t longest = 100;
        for (const json::value& item : itemsOf(source)) {
            if (values.size() < longest) {
                take(item, key, values.emplace_back());
            }
        }
    }

    template <class Value>
    static void take(const json::value& source, std::string_view key, Value& value) {
        const std::string_view text = source.is_string() ? std::string_view{source.get_string()} : "";
        if constexpr (NamedEnum<Value>) {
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
            fieldsOf(value, Reader{&source});
        }
    }
};

}  // namespace

void putPatterns(json::object& object, const GateReport& gate, Zeros zeros) { fieldsOf(gate, Writer{&object, zeros}); }

void putPatterns(json::object& object, const ResourceReport& resource, Zeros zeros) {
    fieldsOf(resource, Writer{&object, zeros});
}

void readPatterns(const json::value& value, GateReport& gate) { fieldsOf(gate, Reader{&value}); }

void readPatterns(const json::value& value, ResourceReport& resource) { fieldsOf(resource, Reader{&value}); }

}  // namespace switchyard::wire
