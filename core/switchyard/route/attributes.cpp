#include <switchyard/route/attributes.h>

#include <switchyard/base/text.h>

namespace switchyard {

std::optional<std::string_view> Attributes::find(std::string_view name) const {
    for (const Attribute& item : items_) {
        if (equalIgnoringCase(item.name, name)) {
            return item.value;
        }
    }
    return std::nullopt;
}

}  // namespace switchyard
