// The calls behind the playground's picture: a scene that stands at its start, where its things
// are, and where its balls will go.

#include <emscripten.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/lists.hpp"
#include "canvas_rasteriser.hpp"
#include "game/advice.hpp"
#include "lang/json_schema.hpp"
#include "lang/lang.hpp"
#include "lang/names.hpp"
#include "present/presenter.hpp"
#include "sound/sound_files.hpp"
#include "stage.hpp"

namespace carom::web {

/// A wall's shape, with any arcs cut into straight pieces.
struct Silhouette {
  enum class Kind : std::uint8_t { disc, box, ring, outline };

  Kind kind = Kind::disc;
  Vec2 size{};
  double radius = 0;
  double thickness = 0;
  bool filled = false;
  std::vector<std::vector<float>> contours{};  // x, y, x, y... A closed one ends where it began.

  friend bool operator==(const Silhouette&, const Silhouette&) = default;
};
CAROM_WORDS(SilhouetteKind, Silhouette::Kind, disc, box, ring, outline);
CAROM_RECORD(Silhouette, kind, size, radius, thickness, filled, contours);

/// Which table of the text a declaration is.
struct TablePlace {
  ThingKind kind = ThingKind::ball;
  int index = 0;
};
CAROM_WORDS(ThingKind, ThingKind, ball, wall, paddle, tie);
CAROM_RECORD(TablePlace, kind, index);

struct Inventory {
  std::vector<TablePlace> tables;
  std::vector<Silhouette> silhouettes;
  /// Six numbers each: its table, x, y, vx, vy and radius.
  std::vector<float> balls;
  /// Five numbers each: its table, x, y, angle and silhouette.
  std::vector<float> walls;
  /// Five numbers each: its table, and the x and y of each end.
  std::vector<float> ties;
};
CAROM_RECORD(Inventory, tables, silhouettes, balls, walls, ties);

struct SketchOptions {
  Language language = Language::en;
  std::optional<std::string> seed;
  std::string spare_seed;  // for when the scene has none either
  Vec2 window;
};
CAROM_RECORD(SketchOptions, language, seed, spare_seed, window);

struct SketchInfo {
  SceneInfo scene;
  Vec2 size;  // of the whole world
  std::uint64_t seed = 0;
};
CAROM_RECORD(SketchInfo, scene, size, seed);

struct Forecast {
  std::vector<std::vector<float>> paths;  // x, y, x, y...
  bool whole = false;
};
CAROM_RECORD(Forecast, paths, whole);

namespace {

constexpr std::size_t most_counted = 20'000;  // of one table's things
constexpr std::size_t most_forecast = 300;    // balls
constexpr int forecast_ticks = 5 * ticks_per_second;
constexpr double arc_piece = 0.2;  // radians

void append_numbers(std::vector<float>& list, auto... numbers) {
  (list.push_back(static_cast<float>(numbers)), ...);
}

std::vector<float> flattened(const Contour& contour) {
  std::vector<float> points;
  const std::size_t count = contour.vertices.size();
  for (std::size_t index = 0; index < count + (contour.closed ? 1 : 0); ++index) {
    const Vertex& vertex = contour.vertices[index % count];
    append_numbers(points, vertex.at.x, vertex.at.y);
    if (vertex.bulge == 0 || index == count) continue;
    // The chord to each point of an arc leans from the whole chord by half the sweep still to go.
    const Vec2 chord = contour.vertices[(index + 1) % count].at - vertex.at;
    const double half = 2 * std::atan(vertex.bulge);
    const int pieces = static_cast<int>(std::ceil(2 * std::abs(half) / arc_piece));
    for (int piece = 1; piece < pieces; ++piece) {
      const double swept = half * piece / pieces;
      const Vec2 leant =
          chord * std::cos(swept - half) + perpendicular(chord) * std::sin(swept - half);
      const Vec2 at = vertex.at + leant * (std::sin(swept) / std::sin(half));
      append_numbers(points, at.x, at.y);
    }
  }
  return points;
}

Silhouette silhouette_of(const Shape& shape) {
  using Kind = Silhouette::Kind;
  if (const auto* box = std::get_if<Box>(&shape)) return {.kind = Kind::box, .size = box->size};
  if (const auto* circle = std::get_if<Circle>(&shape)) return {.radius = circle->radius};
  if (const auto* ring = std::get_if<Ring>(&shape)) {
    return {.kind = Kind::ring, .radius = ring->radius, .thickness = ring->thickness};
  }
  const auto& outline = std::get<Outline>(shape);
  Silhouette silhouette{
      .kind = Kind::outline, .thickness = outline.thickness, .filled = outline.filled};
  for (const Contour& contour : outline.contours) {
    if (!contour.vertices.empty()) silhouette.contours.push_back(flattened(contour));
  }
  return silhouette;
}

std::vector<TablePlace> tables_of(const Scene& scene) {
  std::map<ThingKind, int> counts;
  return mapped(scene.declarations, [&](const Declaration& each) {
    return TablePlace{each.kind, counts[each.kind]++};
  });
}

}  // namespace

class Sketch {
 public:
  /// If it throws, the last scene stays.
  SketchInfo lay(const Source& source, const SketchOptions& options) {
    set_message_language(options.language);
    const LoadedScene loaded = load_source(source);
    std::shared_ptr<const Scene> scene = loaded.scene;
    if (scene->camera) {
      auto whole = std::make_shared<Scene>(*scene);
      whole->camera.reset();
      scene = whole;
    }
    std::uint64_t seed = 0;
    game_ = reading(source.name, source.text, [&] {
      read_midi_files(*scene);  // so that a damaged one shows before the scene is played
      const std::uint64_t spare = read_seed(options.spare_seed).value_or(1);
      seed = read_seed(options.seed).value_or(scene->world.seed.value_or(spare));
      return std::make_unique<Game>(scene, GameOptions{.seed = seed, .window = options.window});
    });
    presenter_ = std::make_unique<Presenter>(*game_, options.language);
    // Plots would take room from the world, which must lie just where the page thinks that it does.
    presenter_->options().overlays = {};
    presenter_->options().waits = false;  // or each edit of a `reveal` would play it through
    for (std::size_t plot = 0; plot < scene->plots.size(); ++plot) {
      presenter_->options().hidden_plots.insert(plot);
    }
    future_.reset();
    return {info_of(loaded, options.language), game_->world().size(), seed};
  }

  [[nodiscard]] Inventory inventory() const {
    const World& world = game_->world();
    Inventory inventory{.tables = tables_of(game_->scene())};
    std::vector<std::size_t> counted(inventory.tables.size());
    for (const BallId id : world.balls()) {
      const Thing& thing = game_->ball_things()[id.slot];
      if (++counted[thing.declaration] > most_counted) continue;
      const Ball ball = world.ball(id);
      append_numbers(inventory.balls, thing.declaration, ball.at.x, ball.at.y, ball.velocity.x,
                     ball.velocity.y, ball.radius);
    }
    for (const WallId id : world.walls()) {
      const Thing& thing = game_->wall_things()[id.slot];
      if (++counted[thing.declaration] > most_counted) continue;
      const WallDef& wall = world.wall(id);
      Silhouette silhouette = silhouette_of(wall.shape);
      if (inventory.silhouettes.empty() || inventory.silhouettes.back() != silhouette) {
        inventory.silhouettes.push_back(std::move(silhouette));
      }
      append_numbers(inventory.walls, thing.declaration, wall.at.x, wall.at.y, wall.angle,
                     inventory.silhouettes.size() - 1);
    }
    for (const TieId id : world.ties()) {
      const Thing& thing = game_->tie_things()[id.slot];
      if (++counted[thing.declaration] > most_counted) continue;
      const Tie tie = world.tie(id);
      append_numbers(inventory.ties, thing.declaration, tie.from.x, tie.from.y, tie.to.x, tie.to.y);
    }
    return inventory;
  }

  /// In device pixels: the surface, where the world's corner is on it, and one px of the world.
  void draw(Vec2 pixels, Vec2 origin, double scale) {
    if (!renderer_) renderer_ = std::make_unique<Renderer>(canvas_rasteriser());
    DrawList& list = renderer_->begin(static_cast<int>(pixels.x), static_cast<int>(pixels.y));
    const Vec2 size = game_->world().size() * scale;
    presenter_->draw(list, *game_, {origin.x, origin.y, size.x, size.y});
    renderer_->finish();
  }

  [[nodiscard]] std::vector<Diagnostic> advice() const { return advice_on(*game_); }

  void forget_renderer() { renderer_.reset(); }

  /// Plays on for about so long, and gives the balls' paths as far as they are known.
  Forecast foresee(double milliseconds) {
    const double deadline = emscripten_get_now() + milliseconds;
    if (!future_) begin_forecast();
    while (!forecast_.whole && emscripten_get_now() < deadline) {
      future_->tick();
      note_places();
      forecast_.whole = future_->ticks() >= forecast_ticks || future_->outcome() != Outcome::none;
    }
    return forecast_;
  }

 private:
  void begin_forecast() {
    future_ = std::make_unique<Game>(*game_);
    followed_.clear();
    // Of a crowd, some from every part of it.
    const std::vector<BallId> balls = game_->world().balls();
    const std::size_t count = std::min(balls.size(), most_forecast);
    for (std::size_t index = 0; index < count; ++index) {
      followed_.push_back(balls[index * balls.size() / count]);
    }
    forecast_ = {.paths = std::vector<std::vector<float>>(count),
                 .whole = count == 0 || balls.size() > most_counted};
    note_places();
  }

  void note_places() {
    for (std::size_t index = 0; index < followed_.size(); ++index) {
      if (!future_->world().contains(followed_[index])) continue;
      const Vec2 at = future_->world().ball(followed_[index]).at;
      append_numbers(forecast_.paths[index], at.x, at.y);
    }
  }

  std::unique_ptr<Game> game_;
  std::unique_ptr<Presenter> presenter_;
  std::unique_ptr<Renderer> renderer_;
  std::unique_ptr<Game> future_;
  std::vector<BallId> followed_;
  Forecast forecast_;
};
CAROM_HANDLE(Sketch);

namespace {

std::string words_for(const Knob& knob, const KnobValue& value) {
  if (knob.kind != Knob::Kind::choice) return format_knob_value(value);
  return knob.choice_words.at(static_cast<std::size_t>(std::get<double>(value)) - 1);
}

/// Each turn of a knob in this game, in order. A knob's present value would not do, since rules
/// change counts and variables too.
std::vector<KnobSetting> turned_knobs(Player& player) {
  std::vector<KnobSetting> turned;
  for (const TimedInput& timed : player.recording().inputs) {
    if (timed.input.kind != Input::Kind::set) continue;
    const Knob& knob = player.game().scene().knobs.at(timed.input.knob);
    turned.push_back({knob.path, words_for(knob, timed.input.value)});
  }
  return turned;
}

std::string schema_in(Language language) {
  set_message_language(language);
  return json_schema();
}

const Calls sketch_calls{
    {"createSketch", +[] { return std::make_unique<Sketch>(); }},
    {"laySketch", &Sketch::lay},
    {"sketchInventory", &Sketch::inventory},
    {"sketchAdvice", &Sketch::advice},
    {"drawSketch", &Sketch::draw},
    {"forgetSketchRenderer", &Sketch::forget_renderer},
    {"foresee", &Sketch::foresee},
    {"turnedKnobs", turned_knobs},
    {"jsonSchema", schema_in},
};

}  // namespace
}  // namespace carom::web
