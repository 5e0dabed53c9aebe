#include <switchyard/store/store.h>

namespace switchyard {

ChangeRecord Commit::over(const Overrides& overrides, const std::string& revision) const {
    ChangeRecord made = record;
    made.revision = revision;
    for (const Edit& edit : edits) {
        Step& step = made.steps.emplace_back(edit.key);
        if (const auto present = overrides.find(edit.key); present != overrides.end()) {
            step.before = present->second;
            step.before->memoryOnly = false;
        }
        if (!edit.value) {
            continue;
        }
        Override& after = step.after.emplace(edit.restores.value_or(Override{.value = *edit.value,
                                                                             .author = record.author,
                                                                             .reason = record.reason,
                                                                             .changeId = record.id,
                                                                             .createdAt = record.time,
                                                                             .playbook = record.playbook}));
        after.revision = revision;
        if (edit.ttl) {
            after.expiresAt = record.time + std::chrono::ceil<std::chrono::milliseconds>(*edit.ttl);
        }
    }
    return made;
}

}  // namespace switchyard
