#pragma once

#include <optional>
#include <string_view>

#include "lang/faults.hpp"
#include "lang/node.hpp"

namespace carom {

/// A `key = value` line that is not TOML is reported and skipped, so that later faults are found
/// too. Anything else that is not TOML throws `BadInput`.
Node parse_toml(std::string_view text, Faults& faults);

/// Nothing unless `text` is exactly one TOML value.
std::optional<Node> parse_toml_value(std::string_view text);

/// Stops at the first place where `text` is not UTF-8.
void require_utf8(std::string_view text, Faults& faults);
bool is_utf8(std::string_view text);

}  // namespace carom
