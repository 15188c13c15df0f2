#include "replies.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "present/rasteriser.hpp"
#include "scene/color.hpp"

namespace carom::web {
namespace {

bool is_steered(const Declaration& declaration) {
  return declaration.kind == ThingKind::paddle &&
         declaration.controls != std::vector{Control::computer};
}

std::string_view kind_of_file(const Scene& scene, FileId file) {
  if (scene.sound.midi == file) return "midi";
  return scene.sound.sample == file ? "sample" : "picture";
}

}  // namespace

std::string digest_of(std::string_view bytes) {
  return fmt::format("{:016x}", Picture::of("", bytes).digest);
}

void put_scene(Reply reply, const Scene& scene, Language language) {
  const Vec2 size =
      scene.camera ? scene.camera->size : scene.world.size.value_or(GameOptions().window);
  reply.text("title", scene.game.title.fixed_words(language))
      .text("about", scene.game.about.fixed_words(language))
      .number("width", size.x)
      .number("height", size.y)
      .flag("fillsWindow", !scene.camera && !scene.world.size)
      .number("toolbarHeight", toolbar_height)
      .text("background", to_hex(scene.world.background))
      .flag("opaque", scene.world.background.alpha == 255)
      .flag("steered",
            std::any_of(scene.declarations.begin(), scene.declarations.end(), is_steered));
  if (scene.sound.track) reply.number("track", *scene.sound.track);
  for (FileId id = 0; id < scene.files.size(); ++id) {
    const File& file = scene.files[id];
    reply.add_object("files")
        .text("name", file.name)
        .text("kind", kind_of_file(scene, id))
        .text("digest", digest_of(file.bytes))
        .bytes("bytes", file.bytes);
  }
}

void put_status(Reply reply, const Status& status) {
  reply.text("phase", phase_name(status.phase))
      .text("title", status.title)
      .text("hud", status.hud)
      .text("message", status.message)
      .text("focus", status.focus)
      .text("seed", fmt::format("{}", status.seed))
      .flag("wantsTouch", status.wants_touch)
      .flag("typing", status.typing)
      .flag("overControl", status.over_control);
  if (status.outcome != Outcome::none) {
    reply.text("outcome", status.outcome == Outcome::win ? "win" : "lose");
  }
  if (status.score) reply.number("score", *status.score);
  if (status.best) reply.number("best", *status.best);
  for (const std::string& limit : status.limits) reply.add_text("limits", limit);
}

void put_knob(Reply reply, const Game& game, std::size_t index, Language language) {
  static constexpr std::array kinds{"slider", "color", "choice", "words"};
  const Knob& knob = game.scene().knobs[index];
  reply.text("path", knob.path)
      .text("label", game.words(knob.label, language))
      .text("kind", kinds.at(static_cast<std::size_t>(knob.kind)));
  if (knob.kind == Knob::Kind::slider) {
    reply.number("min", knob.range.low).number("max", knob.range.high).flag("whole", knob.whole);
  }
  for (const std::string& choice : knob.choice_words) reply.add_text("choices", choice);

  const KnobValue value = game.knob(index);
  if (const auto* number = std::get_if<double>(&value)) {
    if (knob.kind == Knob::Kind::choice && *number >= 1 && *number <= knob.choices.size()) {
      reply.text("value", knob.choice_words[static_cast<std::size_t>(*number) - 1]);
    } else {
      reply.number("value", *number);
    }
  } else if (const auto* color = std::get_if<Color>(&value)) {
    reply.text("value", to_hex(*color));
  } else if (const auto* words = std::get_if<std::vector<std::string>>(&value)) {
    for (const std::string& word : *words) reply.add_text("value", word);
  }
}

}  // namespace carom::web
