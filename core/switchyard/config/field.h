#pragma once

#include <switchyard/config/node.h>

#include <functional>
#include <span>

namespace switchyard {

class UnknownKey : public InvalidValue {
public:
    using InvalidValue::InvalidValue;
};

/// A value in a tree, read as people spell it. Every reader throws `InvalidValue` with the path to it.
class Field {
public:
    /// A client reading a newer agent's reply skips what it does not understand.
    enum class Unknown : std::uint8_t { Refuse, Skip };

    using Reader = std::function<void(const Field&)>;
    struct Key {
        std::string_view name;
        Reader read;
        bool required = false;
    };

    explicit Field(const Node& node, KeyPath path = {}, Unknown unknown = Unknown::Refuse)
        : node_{&node}, path_{std::move(path)}, unknown_{unknown} {}

    [[nodiscard]] const Node& node() const { return *node_; }
    [[nodiscard]] const KeyPath& path() const { return path_; }
    [[nodiscard]] const std::string& key() const { return node_->key; }
    [[noreturn]] void refuse(const std::string& problem) const;

    /// Reads a map's entries in the order of `keys`.
    void readKeys(const std::vector<Key>& keys) const;
    /// A map's entries. Nothing at all counts as an empty map.
    [[nodiscard]] std::vector<Field> entries() const;
    /// A list's items. A lone text counts as a list of one.
    [[nodiscard]] std::vector<Field> items() const;

    [[nodiscard]] bool isOfReply() const { return unknown_ == Unknown::Skip; }
    [[nodiscard]] bool isOff() const;
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] std::vector<std::string> texts() const;
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] std::int64_t integer() const;
    [[nodiscard]] int smallInteger() const;
    /// `800ms`, `1.5s`, `30m`
    [[nodiscard]] Duration duration() const;
    /// Whether it reads as a duration or as a unit of time.
    [[nodiscard]] bool isPeriod() const;
    /// `100 calls`. Empty if it is a duration instead.
    [[nodiscard]] std::optional<int> calls() const;
    /// `4096`, `64 MiB`, `1GB`
    [[nodiscard]] std::int64_t bytes() const;
    /// `50%`
    [[nodiscard]] Percent percent() const;
    /// The same, but it may be past 100%.
    [[nodiscard]] Percent increase() const;
    /// `5` or `5%`
    [[nodiscard]] Percent weight() const;
    /// `200/s`, `100/min`, `50/10s`
    [[nodiscard]] Rate rate() const;

    template <NamedEnum Enum>
    [[nodiscard]] Enum choice() const {
        if (const auto value = parseEnum<Enum>(text())) {
            return *value;
        }
        refuseChoice(namesOf(Enum{}));
    }

private:
    [[nodiscard]] Field child(const Node& node, std::string step) const;
    [[noreturn]] void refuseChoice(std::span<const std::string_view> choices) const;

    const Node* node_;
    KeyPath path_;
    Unknown unknown_;
};

/// A reader that stores what `read` returns: `into(policy.window, &Field::duration)`.
template <class Target, class Read>
[[nodiscard]] Field::Reader into(Target& target, Read read) {
    return [&target, read = std::move(read)](const Field& field) { target = std::invoke(read, field); };
}

/// The same, where `off` leaves the target empty.
template <class Value, class Read>
[[nodiscard]] Field::Reader intoUnlessOff(std::optional<Value>& target, Read read) {
    return [&target, read](const Field& field) {
        target = field.isOff() ? std::nullopt : std::optional<Value>{std::invoke(read, field)};
    };
}

/// Makes a reader of one value into a reader of a map of them.
template <class Read>
[[nodiscard]] auto byName(Read read) {
    return [read](const Field& field) {
        ByName<std::remove_cvref_t<std::invoke_result_t<Read, Field>>> values;
        for (const Field& entry : field.entries()) {
            values.emplace(entry.key(), std::invoke(read, entry));
        }
        return values;
    };
}

}  // namespace switchyard
