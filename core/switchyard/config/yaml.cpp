#include <switchyard/config/yaml.h>

#include <switchyard/base/text.h>

#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <format>
#include <sstream>
#include <utility>

namespace switchyard {
namespace {

// Built from events, because yaml-cpp's own tree accepts duplicate keys and cyclic aliases and ignores `<<`.
class TreeBuilder final : public YAML::EventHandler {
public:
    Node root;
    int lastLine = 1;
    YAML::Mark start;

    void OnDocumentStart(const YAML::Mark& mark) override { start = mark; }
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        add({.line = mark.line + 1}, anchor, Size{});
    }
    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override {
        add({.kind = Node::Kind::Scalar, .text = value, .line = see(mark), .quoted = tag != "?"}, anchor,
            Size{.weight = 64 + value.size()});
    }
    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end()) {
            throw SyntaxError{see(mark), "an alias cannot stand inside its own anchor"};
        }
        spend(found->second.second);
        add(found->second.first, YAML::NullAnchor, found->second.second);
    }
    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(Node::Kind::List, mark, anchor);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(Node::Kind::Map, mark, anchor);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    struct Size {
        /// Roughly the bytes it takes.
        std::size_t weight = 64;
        std::size_t depth = 0;
    };
    struct Open {
        Node node;
        YAML::anchor_t anchor;
        Size size{};
        std::optional<Node> key{};
        ByName<int> keyLines{};
    };

    int see(const YAML::Mark& mark) { return lastLine = mark.line + 1; }

    void spend(Size copied) {
        constexpr std::size_t mostCopied = 64 << 20;
        copied_ += copied.weight;
        if (copied_ > mostCopied) {
            throw SyntaxError{lastLine, "anchors and aliases expand to more than 64 MiB"};
        }
    }

    void requireShallow(std::size_t depth) const {
        constexpr std::size_t deepest = 32;
        if (depth > deepest) {
            throw SyntaxError{lastLine, std::format("nested more than {} levels deep", deepest)};
        }
    }

    void open(Node::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
        open_.push_back({.node = {.kind = kind, .line = see(mark)}, .anchor = anchor});
        requireShallow(open_.size());
    }

    void close() {
        Open done = std::move(open_.back());
        open_.pop_back();
        if (done.keyLines.contains("<<")) {
            mergeKeys(done.node);
        }
        add(std::move(done.node), done.anchor, done.size);
    }

    static void mergeKeys(Node& map) {
        const auto place = std::ranges::find(map.children, "<<", &Node::key);
        const Node merged = std::move(*place);
        map.children.erase(place);
        for (const Node& source :
             merged.kind == Node::Kind::List ? std::span{merged.children} : std::span{&merged, 1}) {
            if (source.kind != Node::Kind::Map) {
                throw SyntaxError{merged.line, "<< needs an alias of a map, or a list of them"};
            }
            std::ranges::copy_if(source.children, std::back_inserter(map.children),
                                 [&map](const Node& entry) { return map.find(entry.key) == nullptr; });
        }
    }

    void add(Node node, YAML::anchor_t anchor, Size size) {
        requireShallow(open_.size() + size.depth);
        if (anchor != YAML::NullAnchor) {
            spend(size);
            anchors_[anchor] = {node, size};
        }
        if (open_.empty()) {
            root = std::move(node);
            return;
        }
        Open& parent = open_.back();
        parent.size = {parent.size.weight + size.weight, std::max(parent.size.depth, size.depth + 1)};
        if (parent.node.kind == Node::Kind::List) {
            parent.node.children.push_back(std::move(node));
        } else if (parent.key) {
            node.key = std::move(parent.key->text);
            node.line = parent.key->line;
            parent.key.reset();
            parent.node.children.push_back(std::move(node));
        } else {
            acceptKey(parent, std::move(node));
        }
    }

    static void acceptKey(Open& map, Node key) {
        if (key.kind != Node::Kind::Scalar) {
            throw SyntaxError{key.line, "a key must be plain text; put it in quotes"};
        }
        if (const auto [earlier, isNew] = map.keyLines.emplace(key.text, key.line); !isNew) {
            throw SyntaxError{key.line, std::format("\"{}\" is already set on line {}", key.text, earlier->second)};
        }
        map.key = std::move(key);
    }

    std::vector<Open> open_;
    std::map<YAML::anchor_t, std::pair<Node, Size>> anchors_;
    std::size_t copied_ = 0;
};

using Lines = std::vector<std::string_view>;

/// YAML allows all three line endings, but yaml-cpp does not take a lone CR for one.
Lines linesOf(std::string_view text) {
    Lines lines;
    while (!text.empty()) {
        const std::string_view line = lines.emplace_back(text.substr(0, text.find_first_of("\r\n")));
        if (!isUtf8(line) || line.contains('\0')) {
            throw SyntaxError{static_cast<int>(lines.size()), "this is not UTF-8 text; save the file as UTF-8"};
        }
        text.remove_prefix(line.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    }
    return lines;
}

/// What editors and pasting leave behind is hard to see, and yaml-cpp's message does not point at it.
std::optional<SyntaxError> findUnseenCause(const Lines& lines) {
    for (int number = 0; const std::string_view line : lines) {
        ++number;
        const std::string_view key = line.substr(0, line.find(':'));
        if (line.substr(0, line.find_first_not_of(" \t")).contains('\t')) {
            return SyntaxError{number, "this line is indented with a tab; YAML needs spaces"};
        }
        if (key.contains("\u00a0") || line.substr(key.size()).starts_with(":\u00a0")) {
            return SyntaxError{number, "this line has a no-break space, as in text copied from a web page; retype it"};
        }
        if (line.starts_with("```")) {
            return SyntaxError{number, "this is a Markdown fence; remove it"};
        }
    }
    return std::nullopt;
}

}  // namespace

Node parseYaml(std::string_view text) {
    const Lines lines = linesOf(text);
    // The end marker makes yaml-cpp report a quote that is never closed, which would swallow the rest of the file.
    std::istringstream input{std::format("{}\n...\n", joinedBy(lines, "\n"))};
    TreeBuilder first;
    try {
        YAML::Parser parser{input};
        parser.HandleNextDocument(first);
        int position = first.start.pos;
        for (TreeBuilder later; parser.HandleNextDocument(later);) {
            // At a stray comma, yaml-cpp yields empty documents for ever.
            if (std::exchange(position, later.start.pos) == later.start.pos) {
                throw SyntaxError{later.start.line + 1, "not valid YAML; look for a stray comma or bracket"};
            }
            if (later.root.kind != Node::Kind::Null) {
                throw SyntaxError{later.root.line, "a second document starts here; only one is allowed"};
            }
        }
    } catch (const YAML::Exception& error) {
        if (error.msg == YAML::ErrorMsg::DOC_IN_SCALAR) {
            throw SyntaxError{first.lastLine, "a quote opened on this line or soon after is never closed"};
        }
        if (const auto cause = findUnseenCause(lines)) {
            throw SyntaxError{*cause};
        }
        throw SyntaxError{error.mark.line < std::ssize(lines) ? error.mark.line + 1 : first.lastLine,
                          std::format("not valid YAML ({}); check the indentation, colons and brackets", error.msg)};
    }
    return std::move(first.root);
}

}  // namespace switchyard
