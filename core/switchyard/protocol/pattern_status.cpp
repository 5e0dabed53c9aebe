#include <switchyard/protocol/pattern_status.h>

#include <switchyard/protocol/fields.h>

namespace switchyard::wire {

void putPatterns(json::object& object, const GateReport& gate, Zeros zeros) { fieldsOf(gate, Writer{&object, zeros}); }

void putPatterns(json::object& object, const ResourceReport& resource, Zeros zeros) {
    fieldsOf(resource, Writer{&object, zeros});
}

void readPatterns(const json::value& value, GateReport& gate) { fieldsOf(gate, Reader{&value}); }

void readPatterns(const json::value& value, ResourceReport& resource) { fieldsOf(resource, Reader{&value}); }

}  // namespace switchyard::wire
