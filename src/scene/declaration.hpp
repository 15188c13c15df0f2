#pragma once

#include <carom/definitions.hpp>
#include <carom/shape.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "scene/expression.hpp"
#include "scene/values.hpp"

namespace carom {

enum class ThingKind : std::uint8_t { ball, wall, paddle, tie };
enum class ShapeKind : std::uint8_t { box, circle, ring, line, polygon, path };
enum class Control : std::uint8_t { arrows, wasd, pointer, computer };
enum class Moves : std::uint8_t { x, y, xy };

/// Added once more to each thing of a declaration after the first.
struct Step {
  Field field;
  Number increment;
};

struct MapCell {
  std::uint32_t column = 0;
  std::uint32_t row = 0;
  /// The declaration that makes the thing: the map's own, or the one that its `legend` names.
  std::uint32_t declaration = 0;
  /// The item from 0 that the cell takes of any list, or -1 for one at random.
  int item = -1;
};

/// The cells that are not empty, row by row.
struct Map {
  std::uint32_t columns = 0;
  std::uint32_t rows = 0;
  std::vector<MapCell> cells;
};

struct Placement {
  /// Without a grid or a map, how many; rounded. 0 also keeps a grid or a map for `spawn`.
  Number count{{1, 1}};
  std::vector<Step> steps;
  std::uint32_t columns = 0;  // of the grid, or 0
  std::uint32_t rows = 0;
  /// One for `map`. Several for `levels`, where the variable `Scene::level` picks one, from 1 and
  /// counted round, each time the declaration is laid.
  std::vector<Map> maps;
  Pair cell;  // absent: the thing's own size
  bool stagger = false;
  bool anywhere = false;  // `at = "random"`
  bool shuffle = false;   // things take the places in random order
};

struct ThingVariable {
  std::uint16_t variable = 0;  // indexes `Scene::thing_variables`; one that a thing lacks is 0
  Number value;
};

/// The ends of the ties that a table lays.
struct TieSpec {
  enum class To : std::uint8_t {
    point,       ///< `point`
    offset,      ///< `point` from where each starts
    group,       ///< the nth of `group`, or its only one
    next,        ///< the next of `from`
    neighbours,  ///< the next in its row and in its column of a grid
  };

  std::vector<NameId> from;  // empty in a table that only declares a kind of tie
  To to = To::point;
  Pair point;
  NameId group = 0;
  Vec2 from_at;  // px from the place of a wall at that end
  Vec2 to_at;
  TieDef::Kind kind = TieDef::Kind::rod;
};

/// One `[[balls]]`, `[[walls]]`, `[[paddles]]` or `[[ties]]` table. A key with a fixed default is
/// never empty.
struct Declaration {
  ThingKind kind = ThingKind::ball;
  Place place;
  OneOf<NameId> name;
  Placement placement;
  Pair at;          // absent: the world's centre
  Numbers numbers;  // `radius` is present for balls, circles, rings and polygons with `sides`
  Pair velocity;    // of a ball, or a wall that drifts
  std::vector<NameId> through;               // sorted, each once
  std::optional<std::vector<NameId>> pulls;  // sorted; absent: all balls feel its pull
  std::vector<ThingVariable> variables;

  // Looks.
  OneOf<Paint> color;    // never empty: the default stands out from the background
  OneOf<Paint> outline;  // a thin line round a ball or a solid shape
  Number drift{{0, 0}};  // degrees of hue a second
  OneOf<Text> label;
  /// One for each thing in turn, counted round. Without a `count`, `count` is their number.
  std::vector<Text> labels;
  OneOf<FileId> picture;
  std::optional<FileId> reveal;  // of balls: the picture that they settle into
  Expression bar;                // from 0 to 1, of each thing as `Subject::Scope::first`

  // Walls and paddles.
  OneOf<ShapeKind> shape{ShapeKind::box};
  Pair size{{{{100, 100}}, {{15, 15}}}};
  std::vector<Number> gaps;
  std::vector<NumberPair> points;
  Number sides;  // rounded
  OneOf<std::vector<Contour>> path;
  Number scale{{1, 1}};             // multiplies `points` and `path`
  OneOf<std::uint8_t> fill{0};      // 1: a polygon's or a path's inside is solid
  OneOf<std::uint8_t> solid{1};     // 0: decoration
  Freedom freedom = Freedom::turn;  // a paddle that turns has the keys of `Moves::x`
  std::optional<Travel> travel;

  // Paddles.
  std::vector<Control> controls{Control::arrows};
  Moves moves = Moves::x;
  std::optional<Bounds> area;  // that its place stays in
  std::uint8_t player = 0;     // from 0: which pointer and gamepad are its own

  TieSpec tie;

  /// What its things may be, as bits of `takes`.
  [[nodiscard]] std::uint16_t takers() const {
    if (kind == ThingKind::ball) return takes::ball;
    if (kind == ThingKind::tie) return takes::tie;
    std::uint16_t bits = kind == ThingKind::paddle ? takes::paddle : 0;
    for (const ShapeKind each : shape) bits |= 1U << static_cast<unsigned>(each);
    return bits;
  }
};

}  // namespace carom
