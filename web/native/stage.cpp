// The calls that play a scene in an element.

#include "stage.hpp"

#include <emscripten.h>

#include <array>

#include "canvas_rasteriser.hpp"
#include "game/report.hpp"
#include "host.hpp"
#include "lang/lang.hpp"
#include "replies.hpp"

namespace carom::web {
namespace {

using namespace argument;

Registry<Stage> stages;

Vec2 point() { return {number("x"), number("y")}; }
Vec2 size() { return {number("width"), number("height")}; }

Preferences preferences() {
  return {.language = language(), .muted = flag("muted"), .reduced_motion = flag("reducedMotion")};
}

Chrome chrome() {
  const std::string controls = text("controls");
  if (controls == "none") return Chrome::none;
  return controls == "full" ? Chrome::full : Chrome::screens;
}

void load() {
  Stage& stage = named_stage();
  std::vector<std::string> settings = texts("settings");
  stage.scene = scene(settings);
  stage.settings = std::move(settings);
  put_scene(Reply().text("digest", digest_of(text("text"))), *stage.scene, language());
}

void start() {
  Stage& stage = named_stage();
  if (stage.player && flag("edited")) {
    stage.player->load(stage.scene);
  } else {
    stage.player = std::make_unique<Player>(
        stage.scene, PlayerOptions{.size = size(),
                                   .chrome = chrome(),
                                   .preferences = preferences(),
                                   .seed = seed(),
                                   .entropy = static_cast<std::uint64_t>(number("entropy")),
                                   .autoplay = flag("autoplay"),
                                   .settings = stage.settings,
                                   .best = optional_number("best"),
                                   .start_paused = flag("paused"),
                                   .offers_full_screen = flag("offersFullScreen"),
                                   .clock = [] { return emscripten_get_now() / 1000; }});
  }
  stage.sound_files = sound_files();
  stage.mixer.reset();
  stage.status.reset();
  stage.knobs.clear();
}

void draw() {
  Stage& stage = named_stage();
  if (stage.renderer && !flag("anyway") && !named_player().needs_drawing()) return;
  if (!stage.renderer) stage.renderer = std::make_unique<Renderer>(canvas_rasteriser());
  DrawList& list = stage.renderer->begin(whole("width"), whole("height"));
  list.scale(number("ratio"));
  named_player().draw(list);
  stage.renderer->finish();
  Reply().flag("drawn", true);
}

/// Replies with "frames" of sound, unless there is only silence.
void mix() {
  Stage& stage = named_stage();
  const Sounds sounds = named_player().take_sounds();
  if (!flag("audible")) {
    stage.mixer.reset();
    return;
  }
  if (!stage.mixer) {
    if (sounds.cues.empty()) return;
    stage.mixer = std::make_unique<Mixer>(sample_rate, Timing::live);
    stage.mixer->load(named_player().game().scene().sound, stage.sound_files);
  }
  if (sounds.hush) stage.mixer->hush();
  stage.mixer->hear(sounds.cues, sounds.width);
  if (stage.mixer->silent()) return;
  std::vector<float> samples(2 * static_cast<std::size_t>(whole("frames")));
  stage.mixer->mix(samples);
  Reply().samples("samples", samples);
}

void put_knobs_if_turned(Stage& stage) {
  const Game& game = named_player().game();
  std::vector<KnobValue> knobs(game.scene().knobs.size());
  for (std::size_t index = 0; index < knobs.size(); ++index) knobs[index] = game.knob(index);
  if (knobs == stage.knobs) return;
  stage.knobs = std::move(knobs);
  for (std::size_t index = 0; index < stage.knobs.size(); ++index) {
    put_knob(Reply().add_object("knobs"), game, index, named_player().preferences().language);
  }
}

/// Replies with `News`.
void poll() {
  Stage& stage = named_stage();
  Player& playing = named_player();
  const bool sounding = stage.mixer && !stage.mixer->silent();
  Reply()
      .number("time", playing.game().time())
      .flag("muted", playing.preferences().muted)
      .flag("busy", playing.animating() || playing.needs_drawing() || sounding);
  for (const Request request : playing.take_requests()) {
    if (request == Request::full_screen) Reply().flag("fullScreen", true);
  }
  if (Status status = playing.status(); status != stage.status) {
    put_status(Reply().object("status"), status);
    stage.status = std::move(status);
  }
  put_knobs_if_turned(stage);
}

void key() {
  const std::optional<Keycap> keycap = keycap_named(text("code"));
  Reply().flag("used", keycap && named_player().key({.key = *keycap,
                                                     .down = flag("down"),
                                                     .repeat = flag("repeat"),
                                                     .shift = flag("shift")}));
}

void pointer() {
  Reply().flag("used",
               named_player().pointer({.kind = static_cast<PointerEvent::Kind>(whole("kind")),
                                       .at = point(),
                                       .id = whole("pointer"),
                                       .touch = flag("touch")}));
}

void gamepad() {
  named_player().gamepad(whole("index"), {.stick = point(),
                                          .a = flag("a"),
                                          .b = flag("b"),
                                          .x = flag("west"),
                                          .y = flag("north"),
                                          .start = flag("start")});
}

void set_knob() {
  const std::size_t index = whole("index");
  const Knob& knob = named_player().game().scene().knobs.at(index);
  named_player().set_knob(index, parse_knob_value(text("value"), knob));
}

void list_spots() {
  for (const Spot& spot : named_player().spots()) {
    Reply()
        .add_object("spots")
        .text("label", spot.label)
        .flag("focused", spot.focused)
        .number("x", spot.rect.centre().x)
        .number("y", spot.rect.centre().y);
  }
}

void prefer() {
  named_player().set_preferences(preferences());
  named_stage().knobs.clear();  // their labels follow the language
}

constexpr auto stage_table = std::to_array<Call>({
    {"advance", [] { named_player().advance(number("seconds")); }},
    {"draw", draw},
    {"mix", mix},
    {"poll", poll},
    {"key", key},
    {"pointer", pointer},
    {"wheel", [] { Reply().flag("used", named_player().wheel(point(), number("pixels"))); }},
    {"gamepad", gamepad},
    {"type", [] { named_player().type(text("typed")); }},
    {"compose", [] { named_player().compose(text("typed")); }},
    {"loseFocus", [] { named_player().lose_focus(); }},
    {"resize", [] { named_player().resize(size()); }},
    {"play", [] { named_player().play(); }},
    {"pause", [] { named_player().pause(); }},
    {"restart", [] { named_player().restart(); }},
    {"setKnob", set_knob},
    {"setLab", [] { named_player().set_lab(flag("on")); }},
    {"setFullScreen", [] { named_player().set_full_screen(flag("on")); }},
    {"prefer", prefer},
    {"listSpots", list_spots},
    {"report", [] { Reply().text("json", report_json(named_player().game(), 0)); }},
    {"createStage", [] { stages.add(std::make_unique<Stage>()); }},
    {"load", load},
    {"start", start},
    {"dropRenderer", [] { named_stage().renderer.reset(); }},
    {"destroyStage", [] { stages.remove(); }},
});

}  // namespace

Stage& named_stage() { return stages.named(); }

Player& named_player() {
  const auto& player = named_stage().player;
  if (!player) throw BadInput("no scene is playing");
  return *player;
}

std::span<const Call> stage_calls() { return stage_table; }

}  // namespace carom::web
