#include "game/report.hpp"

#include <fmt/format.h>

#include <array>
#include <iterator>

#include "scene/color.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

/// Written straight into one string: a tree of a million balls would take gigabytes.
class Report {
 public:
  Report(const Game& game, Language language)
      : game_(game), scene_(game.scene()), language_(language) {
    for (const std::string& name : scene_.names) names_.push_back(json_string(name));
  }

  std::string write(double step_ms) && {
    text_.reserve(200 * game_.world().ball_count());
    const char* ended = game_.outcome() == Outcome::win ? R"("win")" : R"("lose")";
    const bool over = game_.outcome() != Outcome::none;
    add(R"({{"time":{},"outcome":{})", game_.time(), over ? ended : "null");
    if (over) add(R"(,"message":{})", json_string(game_.last_words(language_)));
    text_ += R"(,"vars":{)";
    for (std::size_t i = 0; i < scene_.variables.size(); ++i) {
      add("{}:{},", json_string(scene_.variables[i].name), game_.variables()[i]);
    }
    close('}');
    add(R"(,"hash":"{:016x}","step_ms":{})", game_.hash(), step_ms);
    add_texts("ranking", game_.ranking(language_));
    add_texts("limits", game_.limits_met(language_));
    add_balls();
    add_walls("paddles", true);
    add_walls("walls", false);
    add_ties();
    text_ += '}';
    return std::move(text_);
  }

 private:
  template <typename... Values>
  void add(fmt::format_string<const Values&...> pattern, const Values&... values) {
    line_.clear();
    fmt::vformat_to(std::back_inserter(line_), pattern, fmt::make_format_args(values...));
    text_.append(line_.data(), line_.size());
  }

  /// Ends a list each of whose items is followed by a comma.
  void close(char bracket) {
    if (text_.back() == ',') text_.pop_back();
    text_ += bracket;
  }

  void add_texts(const char* key, const std::vector<std::string>& texts) {
    if (texts.empty()) return;
    add(R"(,"{}":[)", key);
    for (const std::string& text : texts) add("{},", json_string(text));
    close(']');
  }

  void add_motion(const Thing& thing, Vec2 at, Vec2 velocity) {
    // + 0.0 turns -0 into 0.
    add(R"({{"name":{},"at":[{},{}],"velocity":[{},{}])", names_[thing.name], at.x, at.y,
        velocity.x + 0.0, velocity.y + 0.0);
  }

  /// What any thing has, and the end of its object.
  void add_rest(ThingId id, const Thing& thing) {
    for (const PropertySpec& spec : property_specs()) {
      if (!spec.is(use::reported) || !spec.fits(scene_.declarations[thing.declaration].takers()))
        continue;
      add(R"(,"{}":{})", spec.word, game_.field(id, {spec.property}) + 0.0);
    }
    add(R"(,"color":"{}")", to_hex(color_at(thing, game_.time())));
    if (thing.label >= 0) add(R"(,"label":{})", json_string(game_.label(id, language_)));
    if (const auto& own = scene_.declarations[thing.declaration].variables; !own.empty()) {
      text_ += R"(,"vars":{)";
      for (const ThingVariable& each : own) {
        add("{}:{},", json_string(scene_.thing_variables[each.variable]),
            game_.field(id, {Property::variable, each.variable}));
      }
      close('}');
    }
    text_ += "},";
  }

  void add_balls() {
    text_ += R"(,"balls":[)";
    for (const BallId id : game_.world().balls()) {
      const Ball ball = game_.world().ball(id);
      const Thing& thing = game_.ball_things()[id.slot];
      add_motion(thing, ball.at, ball.velocity);
      add_rest({.ball = id}, thing);
    }
    close(']');
  }

  void add_walls(const char* key, bool paddles) {
    add(R"(,"{}":[)", key);
    for (const WallId id : game_.world().walls()) {
      const WallDef& wall = game_.world().wall(id);
      if (wall.paddle != paddles) continue;
      const Thing& thing = game_.wall_things()[id.slot];
      add_motion(thing, wall.at, wall.velocity);
      add_rest({.wall = id}, thing);
    }
    close(']');
  }

  void add_ties() {
    constexpr std::array kinds{"rod", "string", "spring"};
    text_ += R"(,"ties":[)";
    for (const TieId id : game_.world().ties()) {
      const Tie tie = game_.world().tie(id);
      const Thing& thing = game_.tie_things()[id.slot];
      add(R"({{"name":{},"kind":"{}","from":[{},{}],"to":[{},{}])", names_[thing.name],
          kinds.at(static_cast<std::size_t>(tie.definition.kind)), tie.from.x, tie.from.y, tie.to.x,
          tie.to.y);
      add_rest({.tie = id}, thing);
    }
    close(']');
  }

  const Game& game_;
  const Scene& scene_;
  Language language_;
  std::vector<std::string> names_;
  fmt::memory_buffer line_;
  std::string text_;
};

}  // namespace

std::string report_json(const Game& game, double step_ms, Language language) {
  return Report(game, language).write(step_ms);
}

}  // namespace carom
