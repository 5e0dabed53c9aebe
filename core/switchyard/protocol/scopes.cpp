#include <switchyard/protocol/scopes.h>

namespace switchyard {

Layers Layers::of(const Overrides& service, const Overrides& instance) {
    Layers layers;
    for (const auto& [key, entry] : instance) {
        (entry.value == exemptValue ? layers.exemptions : layers.overrides).emplace(key, entry);
    }
    for (const auto& [key, entry] : service) {
        (instance.contains(key) ? layers.masked : layers.overrides).emplace(key, entry);
    }
    return layers;
}

const Override* Layers::find(const OverrideKey& key, Scope scope) const {
    for (const Overrides* layer : {&overrides, &masked, &exemptions}) {
        if (const auto found = layer->find(key); found != layer->end() && found->second.scope == scope) {
            return &found->second;
        }
    }
    return nullptr;
}

Overrides Layers::allOf(Scope scope) const {
    Overrides all = scope == Scope::Service ? masked : exemptions;
    std::ranges::copy_if(overrides, std::inserter(all, all.end()),
                         [scope](const auto& entry) { return entry.second.scope == scope; });
    return all;
}

}  // namespace switchyard
