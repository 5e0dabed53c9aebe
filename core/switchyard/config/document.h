#pragma once

#include <switchyard/config/node.h>

#include <functional>

// What every file that people write has in common: the config, environments and playbooks.
namespace switchyard {

/// At most 16 MiB. Throws `ConfigError`.
[[nodiscard]] std::string readDocumentFile(const std::filesystem::path& file);

/// Parses YAML or JSON and gives `read` the tree. A syntax error, or an `InvalidValue` from `read`, is thrown as a
/// `ConfigError` that names the file and the line.
void readDocument(std::string_view text, const std::filesystem::path& origin, const std::function<void(Node&)>& read);

/// Refuses a document from a later release, before its other keys can be complained of. No `version` means 1.
void requireVersion(const Node& root, int newest);

}  // namespace switchyard
