// Any bytes are a config or a playbook, or get a printable error. A config survives the wire and an export.

#include "target.h"

#include <switchyard/base/text.h>
#include <switchyard/config/config_writer.h>
#include <switchyard/config/document.h>
#include <switchyard/config/load_config.h>
#include <switchyard/fleet/changes/playbook.h>
#include <switchyard/protocol/codec.h>

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace switchyard;
    const std::string_view text = fuzz::textOf(data, size);
    Policies policies;
    try {
        if (text.contains("steps")) {
            readDocument(text, "playbook",
                         [](const Node& root) { std::ignore = fleet::readPlaybook(root, "playbook"); });
        }
        policies = parseConfig(text).policies;
    } catch (const ConfigError& error) {
        fuzz::require(isUtf8(error.what()) && printable(error.what()) == error.what(), "the error is not plain text\n");
        return 0;
    }
    fuzz::require(decodePolicies(encodePolicies("s", policies)) == policies, "the wire changed a policy\n");
    json::object exported{{"service", "s"}};
    putPolicies(exported, policies);
    fuzz::require(parseConfig(toYaml(exported)).policies == policies, "the export changed a policy\n");
    return 0;
}
