#pragma once

#include <switchyard/config/json.h>
#include <switchyard/guard/report.h>

// The live state of a resource's patterns on the wire.

namespace switchyard::wire {

/// A poll leaves out zeros, which are most of its bulk.
enum class Zeros : std::uint8_t { Omit, Keep };

void putPatterns(json::object& object, const GateReport& gate, Zeros zeros);
void putPatterns(json::object& object, const ResourceReport& resource, Zeros zeros);

void readPatterns(const json::value& value, GateReport& gate);
void readPatterns(const json::value& value, ResourceReport& resource);

}  // namespace switchyard::wire
