#pragma once

#include <switchyard/config/json.h>
#include <switchyard/config/yaml.h>

#include "support/programs.h"
#include "support/rest.h"

#include <QTemporaryDir>

namespace switchyard::test {

inline json::value yamlAsJson(std::string_view text) { return toJson(parseYaml(text)); }

/// What python3-jsonschema finds wrong with the schema or the value. Empty if nothing.
inline QString objectionsOf(const json::value& schema, const json::value& value) {
    const QTemporaryDir folder;
    writeFile(folder.filePath("schema").toStdString(), toText(schema));
    const Ran ran = runProgram("/usr/bin/jsonschema",
                               {"--error-format", "{error.json_path}: {error.message}\n", folder.filePath("schema")},
                               QByteArray::fromStdString(toText(value)));
    return ran.code == 0 ? "" : "refused: " + ran.errors + ran.output;
}

}  // namespace switchyard::test
