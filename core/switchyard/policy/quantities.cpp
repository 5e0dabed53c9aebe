#include <switchyard/policy/quantities.h>

#include <switchyard/base/text.h>

namespace switchyard {

std::string describe(Rate rate) {
    return std::to_string(rate.permits) + "/" + (rate.per == std::chrono::seconds{1} ? "s" : formatDuration(rate.per));
}

}  // namespace switchyard
