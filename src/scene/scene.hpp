#pragma once

// A scene as plain data: checked, with every name resolved, and nothing random drawn yet.

#include <array>
#include <carom/definitions.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/lists.hpp"
#include "scene/declaration.hpp"
#include "scene/diagnostic.hpp"
#include "scene/expression.hpp"
#include "scene/limits.hpp"
#include "scene/rule.hpp"
#include "scene/values.hpp"

namespace carom {

struct EdgeSpec {
  bool open = false;
  Number bounce{{1, 1}};
};

/// `[world]`
struct WorldSpec {
  std::optional<Vec2> size = Vec2{800, 600};  // absent: it follows the window
  Numbers numbers;
  std::array<EdgeSpec, 4> edges{};     // indexed by `Side`, which is also each edge's `NameId`
  Color background{0x12, 0x14, 0x1c};  // may be transparent
  std::optional<FileId> picture;       // over `background`, scaled to cover
  double border = 0;                   // px, drawn along the inside of its edges
  Color border_color{255, 255, 255};
  Color ink{255, 255, 255};  // for texts: white or near black, whichever stands out
  std::optional<std::uint64_t> seed;
};

/// What makes one game's result better than another's.
struct BestSpec {
  Expression value;
  bool least = false;  // less is better, and only a win counts
};

/// `[game]`, but for `vars` and `knobs`.
struct GameSpec {
  Text title;
  Text about;   // a line for the menu and the gallery
  Text intro;   // there is a start screen unless this is empty
  Text button;  // on the start and end screens; empty for the usual words
  double countdown = 0;
  Text hud;
  std::optional<BestSpec> best;
  Recording demo;  // what `--autoplay` plays, over and over, if it has any inputs
};

/// `[controls]`: how to play, for each device. Empty where the scene does not say.
struct ControlsSpec {
  Text keys, pointer, finger, gamepad;
};

/// `[[buttons]]`: a key, on a touch screen.
struct Button {
  Key key = Key::space;
  Text text;
};

/// `[aim]`: a dotted line along the flight that a ball would take.
struct AimSpec {
  NameId ball = 0;  // its first member of which `condition` holds, as `Subject::Scope::first`
  std::optional<NameId> at;  // or else a new one, made at this thing
  Condition condition;
  Expression heading;  // empty for the ball's own, as is the next
  Expression speed;
  int bounces = 1;
  double length = 600;  // px
  Color color;
};

/// MIDI note numbers that sound together.
using Chord = std::vector<std::uint8_t>;
enum class Instrument : std::uint8_t { marimba, piano, bell, pluck, chip };

/// `[sound]`
struct SoundSpec {
  std::vector<Chord> notes;
  std::optional<FileId> midi;
  std::optional<int> track;  // from 1, among the file's tracks that have notes
  Instrument instrument = Instrument::marimba;
  std::optional<FileId> sample;  // a recording, played as it is for C4, instead of the instrument
  double volume = 1;
  std::optional<FileId> song;  // a recording or a MIDI file
  double slice = 0.25;         // seconds
  bool sliced = false;         // a rule says `play next slice`, so the song does not play by itself
};

/// `[camera]`: a view of part of the world.
struct CameraSpec {
  Vec2 size;
  NameId follow = 0;  // the leader of this group: of those not yet ranked, the furthest `toward`
  Side toward = Side::bottom;
  bool map = false;
};

/// `[pointer]`: what a pointer does to balls.
struct PointerSpec {
  bool grab = false;  // a click on a ball carries it, and lifting throws it
  double stir = 0;    // 0..1: how strongly a moving pointer drags the balls in reach along
  double push = 0;    // px/s² away from a pointer that is down; negative pulls
  double reach = 80;  // px
};

enum class Align : std::uint8_t { left, centre, right };

/// `[[captions]]`. Places are in the view, so they stay put when the camera moves.
struct Caption {
  Text text;
  std::optional<Vec2> at;      // absent: top centre. A negative part counts from the far side.
  std::optional<double> size;  // px; absent, in proportion to the view
  Color color;
  Align align = Align::centre;
  Condition condition;
  bool pop = false;  // it springs up as it appears, and whenever its words change
};

/// `[ending]`: the card that bears the last words in a video.
struct EndingSpec {
  std::optional<Vec2> at;      // its centre in the view, as for a caption
  std::optional<double> size;  // px, of the first line's letters
  std::optional<Color> color;
  std::optional<Color> background;
  double veil = 0.5;  // how far the game fades behind it
};

/// `[[charts]]`: a live histogram over the things of one name, drawn in the world behind them.
struct Chart {
  enum class Curve : std::uint8_t { none, bell, maxwell };
  NameId name = 0;
  Expression value;     // of each thing, which is `Subject::Scope::first`
  Condition condition;  // likewise
  Range range;
  int bins = 20;
  Curve curve = Curve::none;  // fitted to the values
  Vec2 at;                    // its centre
  Vec2 size;
  Color color;          // of the bars
  bool counts = false;  // each bin shows its number
  /// Px of height for each thing counted; absent, the tallest bar or the curve fills the chart.
  std::optional<double> unit;
  Text title;
};

/// `[lab] show`: the overlays that are on at the start.
enum class Overlay : std::uint8_t {
  velocity,
  paths,
  centre,
  energy,
  momentum,
  speeds,
  diagram,
  grid,
  ruler
};
inline constexpr std::size_t overlay_count = 9;

struct PlotLine {
  Text name;
  Expression value;
  std::optional<std::string> unit;  // absent: it follows from the arithmetic
};

/// `[[plots]]`: lines against time, or against another value, in a panel beside the game.
struct Plot {
  Text title;
  std::vector<PlotLine> lines;  // never empty
  std::optional<PlotLine> against;
};

struct Knob {
  enum class Kind : std::uint8_t {
    slider,  ///< within `range`
    color,
    choice,  ///< one of `choices`; the variable holds its place from 1
    words,   ///< `NAME.labels`
  };
  enum class Target : std::uint8_t { variable, world, edge, field };

  std::string path;  // as the scene writes it
  Text label;
  Kind kind = Kind::slider;
  Range range;
  bool whole = false;  // the slider takes whole numbers only
  std::size_t most_names = max_labels;
  std::vector<Text> choices;
  std::vector<std::string> choice_words;  // as the scene writes them
  Target target = Target::variable;
  std::uint32_t variable = 0;
  NameId name = 0;  // of the group, or of the edge
  Field field;
};

struct Variable {
  std::string name;
  Number value;
};

/// A picture or a sound file that the scene names.
struct File {
  std::string name;
  std::string bytes;
  Diagnostic named_at{};  // where the text names it, for whoever finds it damaged
};

struct Scene {
  WorldSpec world;
  GameSpec game;
  SoundSpec sound;
  EndingSpec ending;
  std::optional<CameraSpec> camera;
  PointerSpec pointer;
  ControlsSpec controls;
  std::vector<Button> buttons;
  std::array<bool, key_count> keys_used{};  // by sentences
  bool clicks_used = false;                 // likewise
  std::optional<AimSpec> aim;
  std::vector<Overlay> overlays;
  std::optional<double> metre;  // px
  Moves lab_moves = Moves::xy;  // how the lab may move a ball
  std::vector<Plot> plots;
  std::vector<Caption> captions;
  std::vector<Chart> charts;
  std::vector<Knob> knobs;

  /// The four edges come first, in the order of `Side`. All things of one name are balls, or none.
  std::vector<std::string> names{"top", "bottom", "left", "right"};
  std::vector<Variable> variables;
  std::optional<std::uint32_t> level;  // the variable `level`, when a declaration has `levels`
  std::vector<std::string> thing_variables;
  /// Balls, then walls, then paddles, each in file order.
  std::vector<Declaration> declarations;
  std::vector<Rule> rules;
  std::vector<File> files;

  /// Whether an action of any rule passes the test.
  [[nodiscard]] bool any_action(const auto& test) const {
    return any_of(rules, [&](const Rule& rule) { return any_of(rule.actions, test); });
  }
  [[nodiscard]] bool does(Action::Kind kind) const {
    return any_of(rules, [&](const Rule& rule) { return rule.does(kind); });
  }
};

inline bool can_end(const Scene& scene) {
  return scene.does(Action::Kind::win) || scene.does(Action::Kind::lose);
}
inline bool makes_sound(const Scene& scene) {
  return scene.sound.song || scene.does(Action::Kind::play);
}

}  // namespace carom
