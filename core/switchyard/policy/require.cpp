#include <switchyard/policy/require.h>

#include <switchyard/base/text.h>

#include <format>
#include <locale>

namespace switchyard::checks {

void Place::refuse(std::string problem) const {
    throw InvalidValue{key.empty() ? *path : *path / key, std::move(problem)};
}

KeyPath operator/(KeyPath path, std::string_view key) {
    path.emplace_back(key);
    return path;
}

void require(bool holds, Place at, std::string_view problem) {
    if (!holds) {
        at.refuse(std::string{problem});
    }
}

void requireBetween(std::int64_t value, std::int64_t lowest, std::int64_t highest, Place at) {
    if (value < lowest || value > highest) {
        at.refuse(std::format("must be from {} to {}, not {}", lowest, highest, value));
    }
}

void requireBetween(Duration value, Duration lowest, Duration highest, Place at) {
    if (value < lowest || value > highest) {
        at.refuse(std::format("must be from {} to {}, not {}", formatDuration(lowest), formatDuration(highest),
                              formatDuration(value)));
    }
}

void requireShare(Percent share, Percent lowest, Place at) {
    if (share.tenths < lowest.tenths || share.tenths > Percent::whole) {
        at.refuse(std::format("must be from {}% to 100%, not {}%", lowest.value(), share.value()));
    }
}

void requireName(std::string_view name, Place at) {
    require(!name.empty(), at, "a name is required");
    if (name.size() > maxNameBytes) {
        at.refuse(std::format("a name can be at most {} bytes long", maxNameBytes));
    }
    require(isUtf8(name), at, "a name must be UTF-8");
    require(printable(name) == name, at, "a name cannot contain control characters");
    for (const std::string_view space : {" ", "\u00a0"}) {
        require(!name.starts_with(space) && !name.ends_with(space), at,
                "a name cannot begin or end with a space, nor with a no-break space");
    }
}

bool isIdentifier(std::string_view name) {
    const auto& ascii = std::locale::classic();
    return !name.empty() && !std::isdigit(name.front(), ascii) &&
           std::ranges::all_of(name, [&](char letter) { return std::isalnum(letter, ascii) || letter == '_'; });
}

void requireVariable(const std::string& name, Place at) {
    constexpr std::size_t longest = 60;
    require(name.size() <= longest && (name.empty() || isIdentifier(name)), at,
            "expected the name of an environment variable, not its value");
}

void requireFlatName(std::string_view name, Place at) {
    requireName(name, at);
    require(!name.contains('/') && name != "." && name != "..", at,
            R"(this name cannot contain "/" or be "." or "..")");
}

}  // namespace switchyard::checks
