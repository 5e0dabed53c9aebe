#include <switchyard/protocol/change.h>

#include <switchyard/base/text.h>

#include <format>

namespace switchyard {

Problem noSuchResource(std::string_view name, const std::vector<std::string>& known) {
    return {404, "no_such_target", std::format("there is no resource \"{}\"; {}", name, suggest(name, known))};
}

}  // namespace switchyard
