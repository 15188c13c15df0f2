#include "scene/vocabulary.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/trig.hpp"
#include "scene/arithmetic.hpp"
#include "scene/diagnostic.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

using Op = Term::Op;

Vec2 turned(double degrees) { return direction(std::fmod(degrees, 360)); }

// clang-format off
constexpr TermWord terms[] = {
  {"time", Op::time, 0, "Seconds since the start."},
  {"world.width", Op::world_width, 0, "The world's width."},
  {"world.height", Op::world_height, 0, "The world's height."},
  {"pointer.x", Op::pointer_x, 0, "Where the pointer is, from the left."},
  {"pointer.y", Op::pointer_y, 0, "Where the pointer is, from the top."},
  {"pointer.down", Op::pointer_down, 0, "1 while the pointer is down, else 0."},
  {"key.space", Op::key, 0, "1 while that key is held, else 0; also key.left, key.a and the rest."},
  {"distance", Op::distance, 2, "Px between the centres of two things, as in distance(ball, pointer)."},
  {"direction", Op::direction, 2, "The heading from one thing to another. Either may be the pointer."},
  {"sum", Op::sum, 1, "Over a group, as in sum(all ball.mass * ball.speed); 0 if it is empty."},
  {"mean", Op::mean, 1, "Over a group, as in mean(all ball.x); 0 if it is empty."},
  {"abs", Op::call, 1, "The size without the sign.", [](const double* x) { return std::abs(x[0]); }},
  {"sign", Op::call, 1, "-1, 0 or 1.", [](const double* x) { return x[0] == 0 ? 0 : std::copysign(1.0, x[0]); }},
  {"round", Op::call, 1, "The nearest whole number.", [](const double* x) { return std::round(nearly_whole(2 * x[0]) / 2); }},
  {"floor", Op::call, 1, "The whole number at or below.", [](const double* x) { return std::floor(nearly_whole(x[0])); }},
  {"ceil", Op::call, 1, "The whole number at or above.", [](const double* x) { return std::ceil(nearly_whole(x[0])); }},
  {"sqrt", Op::call, 1, "The square root.", [](const double* x) { return std::sqrt(x[0]); }},
  {"exp", Op::call, 1, "The number e to this power.", [](const double* x) { return exponential(x[0]); }},
  {"log", Op::call, 1, "The natural logarithm.", [](const double* x) { return logarithm(x[0]); }},
  {"sin", Op::call, 1, "The sine of degrees.", [](const double* x) { return turned(x[0]).y; }},
  {"cos", Op::call, 1, "The cosine of degrees.", [](const double* x) { return turned(x[0]).x; }},
  {"tan", Op::call, 1, "The tangent of degrees.", [](const double* x) { const Vec2 way = turned(x[0]); return way.x == 0 ? 0 : way.y / way.x; }},
  {"clamp", Op::call, 3, "clamp(x, least, most) is x, held between the two.", [](const double* x) { return std::min(std::max(x[0], x[1]), x[2]); }},
  {"min", Op::least, 2, "The smaller of two; or the least over a group, as in min(all ball.y).", [](const double* x) { return std::min(x[0], x[1]); }},
  {"max", Op::most, 2, "The larger of two; or the most over a group, as in max(all ball.speed).", [](const double* x) { return std::max(x[0], x[1]); }},
};

constexpr SentenceWord triggers[] = {
  {"hits", "A hits B", "Once for each bounce of ball A off B, or as it begins to overlap a B that it passes through, decoration or an open edge; not again while it rests there."},
  {"touches", "A touches B", "Once as the two come to be in contact, by any cause: an impact, a birth, growth, `turn`, or the start."},
  {"escapes", "A escapes B", "As ball A's centre crosses ring B outward."},
  {"breaks", "A breaks", "As the force in tie A passes its `breaks`. It is gone, and can still be read."},
  {"==", "X == Y", "As the comparison becomes true, on the first tick too; also !=, <, <=, > and >=. One that reads a thing's field is watched for each of its group."},
  {"every", "every N", "Each N seconds."},
  {"tick", "tick", "Every tick: 120 times a second."},
  {"point", "point", "As the pointer moves or goes down."},
  {"click", "click", "On a click or a touch."},
  {"lift", "lift", "As the pointer comes up."},
  {"key", "key K", "On the press of left, right, up, down, space or a letter."},
  {"release", "release K", "As that key comes up."},
  {"start", "start", "On the first tick."},
};

constexpr SentenceWord actions[] = {
  {"=", "X = V", "Changes a variable or a field; also +=, -=, *= and /=."},
  {"up to", "X += V up to N", "Stops at N."},
  {"down to", "X -= V down to N", "Stops at N."},
  {"for", "X *= V for N", "The change wears off after N seconds."},
  {"spawn", "spawn [N] GROUP [at A | at pointer]", "Creates from the declaration, drawing its ranges again. Without `at`, a map is laid whole, and without N so is a grid of walls."},
  {"remove", "remove A", "Deletes it."},
  {"turn", "turn A into GROUP", "It takes that group's name, look and rules, in place."},
  {"tie", "tie A to B [as NAME]", "Joins them by a rod, or by a tie like those of NAME. B may be an edge, pointer or [x, y]."},
  {"cut", "cut A", "Removes all of A's ties."},
  {"all", "remove all NAME", "The whole group, in place of the one thing that the trigger names."},
  {"other", "remove other", "The second thing of the trigger: in `ball hits ball`, the newer."},
  {"new", "new.radius = 20", "What this rule's last `spawn` made."},
  {"within", "remove all NAME within N of A", "Only those whose centres are that near to A's."},
  {"after", "after N: ACTION", "Does the action N seconds later."},
  {"play", "play next note", "The next note of the tune; or pop, blip, tick, boom, chime, or a note such as C5."},
  {"slice", "play next slice", "The next moment of the song."},
  {"burst", "burst A", "Particles in its shape and colour."},
  {"flash", "flash A", "It lights up for a moment."},
  {"stamp", "stamp A", "Ball A leaves its likeness where it is, for good."},
  {"thread", "thread A", "A line stays between the point of impact and ball A, wherever it goes."},
  {"shake", "shake", "The picture shakes for a moment."},
  {"rank", "rank A", "It takes the next place in {ranking}."},
  {"win", "win: TEXT", "Ends the game. The first ending stands."},
  {"lose", "lose: TEXT", "Ends the game. The first ending stands."},
};
// clang-format on

}  // namespace

std::span<const TermWord> term_words() { return terms; }
std::span<const SentenceWord> trigger_words() { return triggers; }
std::span<const SentenceWord> action_words() { return actions; }

std::string_view key_word(Key key) {
  constexpr std::array<std::string_view, 5> named{"left", "right", "up", "down", "space"};
  const auto index = static_cast<std::size_t>(key);
  if (index < named.size()) return named[index];
  return std::string_view("abcdefghijklmnopqrstuvwxyz").substr(index - named.size(), 1);
}

std::optional<Key> parse_key(std::string_view word) {
  const std::string lower = lower_case(word);
  for (std::size_t index = 0; index < key_count; ++index) {
    if (key_word(static_cast<Key>(index)) == lower) return static_cast<Key>(index);
  }
  return std::nullopt;
}

std::string not_a_key(std::string_view word) {
  return tr("a key is left, right, up, down, space or a letter, not {}{}", quote(word),
            word.find(' ') != std::string_view::npos
                ? ""
                : did_you_mean(word, {"left", "right", "up", "down", "space"}));
}

}  // namespace carom
