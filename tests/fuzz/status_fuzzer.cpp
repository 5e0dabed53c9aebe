// Whatever an agent answers, the operator's side refuses it or makes a snapshot of it that can be explained.

#include "target.h"

#include <switchyard/base/manual_clock.h>
#include <switchyard/fleet/analysis/explain.h>
#include <switchyard/fleet/analysis/fleet_state.h>
#include <switchyard/fleet/analysis/patterns.h>
#include <switchyard/policy/validate.h>
#include <switchyard/protocol/codec.h>
#include <switchyard/protocol/resolve.h>

namespace {

using namespace switchyard;

template <class Decode>
auto decoded(const Decode& decode, std::string_view text) -> std::optional<decltype(decode(text))> {
    try {
        return decode(text);
    } catch (const InvalidValue&) {
        return std::nullopt;
    }
}

void show(Status status) {
    const auto clock = std::make_shared<ManualClock>();
    fleet::FleetState state{clock};
    for (const char* url : {"first", "second", "first"}) {
        state.add(url);
        status.agent.boot = url;
        state.takeStatus(url, status);
        clock->advance(std::chrono::seconds{1});
        status.clock += std::chrono::seconds{1};
    }
    const fleet::Snapshot snapshot = state.snapshot();
    for (const fleet::ServiceView& service : snapshot.services) {
        for (const fleet::ResourceView& resource : service.resources) {
            std::ignore = fleet::explain(resource, snapshot);
            std::ignore = fleet::describePatterns(resource);
        }
    }
    for (const auto& [key, entry] : snapshot.agents.front().setup->overrides) {
        std::ignore = valueInWords(entry.value) + fleet::describeOrigin(entry, snapshot.agents.front());
    }
}

}  // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view text = fuzz::textOf(data, size);
    if (auto status = decoded(decodeStatus, text)) {
        show(std::move(*status));
    } else if (const auto records = decoded(decodeAudit, text)) {
        std::ignore = encodeAudit(*records);
    } else if (const auto events = decoded(decodeEvents, text)) {
        std::ignore = encodeEvents(*events);
    } else {
        std::ignore = decoded(decodeReceipt, text);
        std::ignore = decoded(decodeProblem, text);
    }
    return 0;
}
