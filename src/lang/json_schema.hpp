#pragma once

#include <string>

namespace carom {

/// The JSON Schema (draft 7) of a scene file, for editors. Its `x-carom` member lists the words of
/// sentences: `triggers`, `actions`, `fields`, `functions` and `sounds` as `{word, form, doc}`, and
/// `colors` as strings.
std::string json_schema();

}  // namespace carom
