#include <switchyard/config/document.h>

#include <switchyard/base/text.h>
#include <switchyard/config/field.h>
#include <switchyard/config/yaml.h>

#include <format>
#include <fstream>

namespace switchyard {

std::string readDocumentFile(const std::filesystem::path& file) {
    constexpr std::size_t largest = 16 << 20;
    std::ifstream input{file, std::ios::binary};
    if (!input) {
        throw ConfigError{std::format("{}: cannot be read: {}", file.string(), std::generic_category().message(errno))};
    }
    std::string text;
    for (std::array<char, 8192> piece{}; input && text.size() <= largest;) {
        text.append(piece.data(), static_cast<std::size_t>(input.read(piece.data(), piece.size()).gcount()));
    }
    if (input.bad() || text.size() > largest) {
        throw ConfigError{std::format("{}: expected a file of at most 16 MiB", file.string())};
    }
    return text;
}

void readDocument(std::string_view text, const std::filesystem::path& origin, const std::function<void(Node&)>& read) {
    const auto errorAt = [&origin](int line, std::string_view problem) {
        return ConfigError{excerpt(std::format("{}:{}: {}", origin.string(), std::max(line, 1), problem), 4000)};
    };
    Node root;
    try {
        root = parseYaml(text);
        read(root);
    } catch (const SyntaxError& error) {
        throw errorAt(error.line, error.what());
    } catch (const InvalidValue& error) {
        throw errorAt(root.lineOf(error.path()), error.what());
    }
}

void requireVersion(const Node& root, int newest) {
    if (const Node* version = root.find("version")) {
        const Field field{*version, {"version"}};
        if (const int number = field.smallInteger(); number < 1 || number > newest) {
            field.refuse(std::format("{} is {}; this one reads up to {}", number,
                                     number < 1 ? "from no release" : "from a later release", newest));
        }
    }
}

}  // namespace switchyard
