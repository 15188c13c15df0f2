#include <fmt/core.h>

#include "command.hpp"
#include "lang/json_schema.hpp"

namespace carom {

Command schema_command() {
  return {.name = "schema",
          .summary = "Prints the JSON Schema of scene files, for an editor",
          .examples = {"carom schema > carom.schema.json"},
          .run = [](const Options&) { fmt::print("{}\n", json_schema()); }};
}

}  // namespace carom
