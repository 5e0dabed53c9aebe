#include <switchyard/config/node.h>

#include <algorithm>

namespace switchyard {

const Node* Node::find(std::string_view name) const {
    const auto found = std::ranges::find(children, name, &Node::key);
    return kind == Kind::Map && found != children.end() ? &*found : nullptr;
}

int Node::lineOf(const KeyPath& path) const {
    const Node* node = this;
    for (const std::string& step : path) {
        const Node* child = node->find(step);
        for (std::size_t index = 0; node->kind == Kind::List && index < node->children.size(); ++index) {
            child = std::to_string(index) == step ? &node->children[index] : child;
        }
        if (child == nullptr) {
            break;
        }
        node = child;
    }
    return node->line;
}

Node layered(const Node& under, Node over) {
    if (under.kind != Node::Kind::Map || over.kind != Node::Kind::Map) {
        return over;
    }
    for (const Node& inherited : under.children) {
        const auto own = std::ranges::find(over.children, inherited.key, &Node::key);
        if (own == over.children.end()) {
            over.children.push_back(inherited);
        } else {
            *own = layered(inherited, std::move(*own));
        }
    }
    return over;
}

}  // namespace switchyard
