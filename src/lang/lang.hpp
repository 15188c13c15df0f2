#pragma once

// Text to data. Each function throws `BadInput` with all that is wrong.

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/diagnostic.hpp"
#include "scene/input.hpp"
#include "scene/scene.hpp"

namespace carom {

enum class FileKind : std::uint8_t { picture, sample, midi };

/// The bytes of a file that a scene names, or nothing if there is none. The name is relative and
/// does not climb. It may throw `BadInput`, which is then reported at the name.
using FileReader = std::function<std::optional<std::string>(const std::string& name, FileKind)>;

/// The name that a `FileReader` is asked for where a scene writes `name`: a backslash is a slash.
/// Nothing if it is absolute or climbs out of the scene's folder.
std::optional<std::string> confined_name(std::string name);

struct LoadOptions {
  /// As given to `--set`: `ball.count=50`, `world.gravity=0`, `lives=5`, `difficulty=hard`.
  std::vector<std::string> settings{};
  /// Built-in pictures are found without it.
  FileReader read_file{};
  /// The names that `read_file` would find, to suggest one for a name that it does not.
  std::function<std::vector<std::string>()> list_files{};
};

Scene load_scene(std::string_view text, const LoadOptions& options = {});

/// A comparison over the scene's variables and groups, as `carom find --if` takes it.
Comparison parse_comparison(std::string_view text, const Scene& scene);

/// Whether a text begins as a recording does, and so is no scene.
bool is_recording(std::string_view text);
/// All but an input file's timed lines: the scene and the settings, which a host needs first.
Recording parse_recording_header(std::string_view text);
Recording parse_recording(std::string_view text, const Scene& scene);
/// The text that `parse_recording` reads back to the same bits.
std::string format_recording(const Recording& recording, const Scene& scene);

/// A knob's value as a person types it: `50`, `gold`, `hard`, `Ann, Bo`.
KnobValue parse_knob_value(std::string_view text, const Knob& knob);
/// One line that `parse_knob_value` reads back.
std::string format_knob_value(const KnobValue& value);
/// A finite number, in plain or full-width digits. It does not throw.
std::optional<double> parse_typed_number(std::string_view text);

}  // namespace carom
