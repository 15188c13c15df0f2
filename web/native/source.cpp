#include "source.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "lang/lang.hpp"
#include "player/player.hpp"
#include "present/rasteriser.hpp"
#include "scene/strings.hpp"
#include "sound/midi.hpp"

namespace carom::web {
namespace {

bool is_steered(const Declaration& declaration) {
  return declaration.kind == ThingKind::paddle &&
         declaration.controls != std::vector{Control::computer};
}

SceneFile::Kind kind_of_file(const Scene& scene, FileId file) {
  const SoundSpec& sound = scene.sound;
  if (sound.midi == file || (sound.song == file && is_midi(scene.files[file].bytes)))
    return SceneFile::Kind::midi;
  return sound.sample == file || sound.song == file ? SceneFile::Kind::recording
                                                    : SceneFile::Kind::picture;
}

/// Equal for equal bytes, and almost never otherwise.
std::string digest_of(std::string_view bytes) {
  return fmt::format("{:016x}", Picture::of("", bytes).digest);
}

}  // namespace

LoadedScene load_source(const Source& source, std::string_view input) {
  const bool recorded = is_recording(source.text);
  if (recorded && !input.empty()) throw BadInput(tr("a recording takes no other input"));
  if (recorded) input = source.text;
  const std::string input_name = recorded ? source.name : "input";
  const Recording header =
      reading(input_name, input, [&] { return parse_recording_header(input); });
  if (recorded && !header.scene) throw BadInput(tr("this recording holds inputs but no scene"));

  LoadedScene loaded{.text = recorded ? *header.scene : source.text, .settings = header.settings};
  loaded.settings.insert(loaded.settings.end(), source.settings.begin(), source.settings.end());
  const auto read_file = [&](const std::string& name, FileKind) -> std::optional<std::string> {
    if (source.files.contains(name)) return source.files.at(name);
    loaded.missing.push_back(name);
    return std::nullopt;
  };
  const auto list_files = [&] {
    return mapped(source.files, [](const auto& file) { return file.first; });
  };
  try {
    loaded.scene = std::make_shared<const Scene>(
        load_scene(loaded.text, {loaded.settings, read_file, list_files}));
  } catch (const BadInput& error) {
    const std::string name = recorded ? tr("the scene in {}", source.name) : source.name;
    throw Refusal{describe(error, name, loaded.text), error.diagnostics(), loaded.missing};
  }
  if (!input.empty()) {
    loaded.recording =
        reading(input_name, input, [&] { return parse_recording(input, *loaded.scene); });
  }
  return loaded;
}

SceneInfo info_of(const LoadedScene& loaded, Language language) {
  const Scene& scene = *loaded.scene;
  const Vec2 size =
      scene.camera ? scene.camera->size : scene.world.size.value_or(GameOptions().window);
  SceneInfo info{.digest = digest_of(loaded.text),
                 .title = scene.game.title.fixed_words(language),
                 .about = scene.game.about.fixed_words(language),
                 .width = size.x,
                 .height = size.y,
                 .fills_window = !scene.camera && !scene.world.size,
                 .toolbar_height = toolbar_height,
                 .background = scene.world.background,
                 .opaque = scene.world.background.alpha == 255,
                 .steered = any_of(scene.declarations, is_steered),
                 .sample = scene.sound.sample,
                 .song = scene.sound.song,
                 .recorded_scene = loaded.recording ? loaded.recording->scene : std::nullopt,
                 .settings = loaded.settings,
                 .missing = loaded.missing};
  for (FileId id = 0; id < scene.files.size(); ++id) {
    const File& file = scene.files[id];
    info.files.push_back({file.name, kind_of_file(scene, id), digest_of(file.bytes), {file.bytes}});
  }
  return info;
}

std::optional<std::uint64_t> read_seed(const std::optional<std::string>& digits) {
  if (!digits || digits->empty()) return std::nullopt;
  if (const auto seed = parse_whole<std::uint64_t>(*digits)) return seed;
  throw BadInput(tr("a seed is a whole number from 0 to 18446744073709551615"));
}

}  // namespace carom::web
