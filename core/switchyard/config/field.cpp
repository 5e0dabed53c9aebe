#include <switchyard/config/field.h>

#include <switchyard/base/text.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <format>
#include <utility>

namespace switchyard {
namespace {

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

bool isOneOf(std::string_view text, std::initializer_list<std::string_view> spellings) {
    return std::ranges::any_of(spellings,
                               [text](std::string_view spelling) { return equalIgnoringCase(text, spelling); });
}

struct Quantity {
    double number = 0;
    std::string_view unit;
};

std::optional<Quantity> splitQuantity(std::string_view text) {
    text = trimmed(text);
    double number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc{} || !std::isfinite(number)) {
        return std::nullopt;
    }
    return Quantity{number, trimmed({end, text.end()})};
}

std::optional<Duration> lengthOfUnit(std::string_view unit) {
    using namespace std::chrono_literals;
    if (isOneOf(unit, {"us", "µs", "μs"})) {
        return 1us;
    }
    if (isOneOf(unit, {"ms", "msec", "millisecond", "milliseconds"})) {
        return 1ms;
    }
    if (isOneOf(unit, {"s", "sec", "secs", "second", "seconds"})) {
        return 1s;
    }
    if (unit == "m" || isOneOf(unit, {"min", "mins", "minute", "minutes"})) {
        return 1min;
    }
    if (isOneOf(unit, {"h", "hr", "hour", "hours"})) {
        return 1h;
    }
    return isOneOf(unit, {"d", "day", "days"}) ? std::optional<Duration>{24h} : std::nullopt;
}

std::optional<Duration> toDuration(std::string_view text) {
    const auto quantity = splitQuantity(text);
    const auto unit = quantity ? lengthOfUnit(quantity->unit) : std::nullopt;
    if (!quantity || !unit) {
        return std::nullopt;
    }
    constexpr double longest = 1e18;
    return Duration{std::llround(std::clamp(quantity->number * static_cast<double>(unit->count()), -longest, longest))};
}

std::optional<std::int64_t> toWhole(double number) {
    constexpr double largest = 1e15;
    return std::abs(number) <= largest && std::abs(number - std::round(number)) < 1e-9
               ? std::optional<std::int64_t>{std::llround(number)}
               : std::nullopt;
}

}  // namespace

void Field::refuse(const std::string& problem) const { throw InvalidValue{path_, problem}; }

void Field::refuseChoice(std::span<const std::string_view> choices) const {
    refuse(std::format("\"{}\" is not known; {}", text(), suggest(text(), choices)));
}

Field Field::child(const Node& node, std::string step) const {
    KeyPath path = path_;
    path.push_back(std::move(step));
    return Field{node, std::move(path), unknown_};
}

std::vector<Field> Field::entries() const {
    if (node_->kind != Node::Kind::Map && node_->kind != Node::Kind::Null) {
        refuse("expected keys with values, such as {key: value}");
    }
    std::vector<Field> fields;
    fields.reserve(node_->children.size());
    for (const Node& entry : node_->children) {
        fields.push_back(child(entry, entry.key));
    }
    return fields;
}

std::vector<Field> Field::items() const {
    if (node_->kind == Node::Kind::Scalar) {
        return {*this};
    }
    if (node_->kind == Node::Kind::Map) {
        refuse("expected a list, such as [a, b] or lines that begin with \"- \"");
    }
    std::vector<Field> fields;
    fields.reserve(node_->children.size());
    for (const Node& item : node_->children) {
        fields.push_back(child(item, std::to_string(fields.size())));
    }
    return fields;
}

void Field::readKeys(const std::vector<Key>& keys) const {
    const std::vector<Field> present = entries();
    for (const Field& entry : present) {
        if (unknown_ == Unknown::Refuse && std::ranges::count(keys, entry.key(), &Key::name) == 0) {
            std::vector<std::string_view> names;
            std::ranges::transform(keys, std::back_inserter(names), &Key::name);
            throw UnknownKey{entry.path(), std::format("unknown key; {}", suggest(entry.key(), names))};
        }
    }
    for (const Key& key : keys) {
        const auto entry = std::ranges::find(present, key.name, &Field::key);
        if (entry == present.end()) {
            if (key.required) {
                refuse(std::format("\"{}\" is required", key.name));
            }
            continue;
        }
        try {
            key.read(*entry);
        } catch (const InvalidValue&) {
            if (unknown_ == Unknown::Refuse) {
                throw;
            }
        }
    }
}

bool Field::isOff() const { return node_->kind == Node::Kind::Scalar && isOneOf(node_->text, {"off", "false", "no"}); }

const std::string& Field::text() const {
    if (node_->kind != Node::Kind::Scalar) {
        refuse(node_->kind == Node::Kind::Null ? "has no value" : "expected a single value, not a list or a map");
    }
    return node_->text;
}

std::vector<std::string> Field::texts() const {
    std::vector<std::string> values;
    std::ranges::transform(items(), std::back_inserter(values), &Field::text);
    return values;
}

bool Field::boolean() const {
    if (!isOff() && !isOneOf(text(), {"on", "true", "yes"})) {
        refuse(std::format("expected true or false, not \"{}\"", text()));
    }
    return !isOff();
}

std::int64_t Field::integer() const {
    const auto quantity = splitQuantity(text());
    const auto whole =
        quantity && quantity->unit.empty() && !text().ends_with(".000") ? toWhole(quantity->number) : std::nullopt;
    if (!whole) {
        refuse(std::format("expected a whole number with no separators, not \"{}\"", text()));
    }
    return *whole;
}

int Field::smallInteger() const {
    const std::int64_t value = integer();
    if (!std::in_range<int>(value)) {
        refuse(std::format("{} is out of range", value));
    }
    return static_cast<int>(value);
}

Duration Field::duration() const {
    if (const auto duration = toDuration(text())) {
        return *duration;
    }
    const auto quantity = splitQuantity(text());
    if (quantity && quantity->unit.empty()) {
        if (quantity->number == 0) {
            return Duration::zero();
        }
        refuse(std::format("{0} needs a unit: write {0}ms or {0}s", text()));
    }
    refuse(std::format("expected a duration such as 800ms, 1.5s or 30m, not \"{}\"", text()));
}

bool Field::isPeriod() const { return toDuration(text()) || lengthOfUnit(trimmed(text())); }

std::optional<int> Field::calls() const {
    if (toDuration(text())) {
        return std::nullopt;
    }
    const auto quantity = splitQuantity(text());
    if (quantity && quantity->unit.empty()) {
        refuse(std::format("{0} needs a unit: write {0}s or {0} calls", text()));
    }
    const auto whole = quantity && isOneOf(quantity->unit, {"call", "calls"}) && !text().contains('.')
                           ? toWhole(quantity->number)
                           : std::nullopt;
    if (!whole || !std::in_range<int>(*whole)) {
        refuse(std::format("expected a duration such as 10s or a count such as 100 calls, not \"{}\"", text()));
    }
    return static_cast<int>(*whole);
}

std::int64_t Field::bytes() const {
    static constexpr std::array<std::pair<std::string_view, double>, 8> units{
        {{"", 1}, {"B", 1}, {"kB", 1e3}, {"MB", 1e6}, {"GB", 1e9}, {"KiB", 0x1p10}, {"MiB", 0x1p20}, {"GiB", 0x1p30}}};
    const auto quantity = !text().contains(".000") ? splitQuantity(text()) : std::nullopt;
    for (const auto& [unit, size] : units) {
        if (const auto whole = quantity && equalIgnoringCase(quantity->unit, unit)
                                   ? toWhole(std::round(quantity->number * size))
                                   : std::nullopt) {
            return *whole;
        }
    }
    refuse(std::format("expected a size such as 4096, 500kB or 64MiB, not \"{}\"", text()));
}

Percent Field::weight() const {
    const auto quantity = splitQuantity(text());
    if (!quantity || !isOneOf(quantity->unit, {"", "%"}) || quantity->number < 0 || quantity->number > 100) {
        refuse(std::format("expected a share from 0% to 100%, not \"{}\"", text()));
    }
    if (!toWhole(quantity->number * 10)) {
        refuse(std::format("shares go in steps of 0.1%, so \"{}\" is too fine", text()));
    }
    return Percent{quantity->number};
}

Percent Field::percent() const {
    if (const auto quantity = splitQuantity(text()); quantity && quantity->unit.empty()) {
        refuse(quantity->number <= 1 ? std::format("{0} could mean {0}% or {1:g}%; write it with a percent sign",
                                                   text(), quantity->number * 100)
                                     : std::format("needs a percent sign: write {}%", text()));
    }
    return weight();
}

Percent Field::increase() const {
    const auto quantity = splitQuantity(text());
    if (!quantity || quantity->unit != "%" || quantity->number < 0 || quantity->number > 1e6) {
        refuse(std::format("expected an increase such as 25% or 100%, not \"{}\"", text()));
    }
    return Percent{quantity->number};
}

Rate Field::rate() const {
    const auto quantity = splitQuantity(text());
    if (quantity && quantity->unit.starts_with('/')) {
        const std::string_view period = trimmed(quantity->unit.substr(1));
        const auto per = lengthOfUnit(period) ? lengthOfUnit(period) : toDuration(period);
        const auto permits = !text().contains(".000") ? toWhole(quantity->number) : std::nullopt;
        if (per && permits) {
            return {*permits, *per};
        }
        if (per) {
            refuse(
                "the number of calls must be whole, with no separators; for a slow rate use a longer period, as in "
                "30/min");
        }
    }
    refuse(std::format("expected a rate such as 200/s, 100/min or 50/10s, not \"{}\"", text()));
}

}  // namespace switchyard
