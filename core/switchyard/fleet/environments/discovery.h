#pragma once

#include <switchyard/fleet/environments/environment_file.h>

// An entry whose address is `dns+https://NAME:PORT` or `file_sd:PATH` is a source: it stands for the agents it lists.
namespace switchyard::fleet {

using Addresses = std::expected<QStringList, QString>;
using Resolver = std::function<Addresses(const QString& name)>;

/// The system's. A name that does not exist has no addresses, which is no error. It blocks.
[[nodiscard]] Addresses resolveName(const QString& name);

/// The agents that a source lists now, each with the source's token and settings, or why that is not known. It blocks.
[[nodiscard]] std::expected<std::vector<AgentEntry>, QString> discover(const AgentEntry& source,
                                                                       const Resolver& resolve = resolveName);

[[nodiscard]] QString whyListsNone(const QString& source);

}  // namespace switchyard::fleet
