#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace switchyard {

struct Attribute {
    std::string_view name;
    std::string_view value;
};

/// A view of what a request says about itself, such as its headers. It owns nothing: use it as a parameter only.
class Attributes {
public:
    Attributes() = default;
    // NOLINTBEGIN(google-explicit-constructor): callers write {{"x-tier", tier}} or pass their own list
    Attributes(std::initializer_list<Attribute> items) : items_{items.begin(), items.size()} {}
    Attributes(std::span<const Attribute> items) : items_{items} {}
    Attributes(const std::vector<Attribute>& items) : items_{items} {}
    // NOLINTEND(google-explicit-constructor)

    /// The first with that name, ignoring the case of the name.
    [[nodiscard]] std::optional<std::string_view> find(std::string_view name) const;

private:
    std::span<const Attribute> items_;
};

}  // namespace switchyard
