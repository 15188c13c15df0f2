#include "scene/vocabulary.hpp"

#include <array>

#include "scene/diagnostic.hpp"
#include "scene/schema.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

using Op = Term::Op;

// clang-format off
constexpr FieldWord fields[] = {
  {"x", Property::x, takes::all, true, true, "横坐标", "Px from the left."},
  {"y", Property::y, takes::all, true, true, "纵坐标", "Px from the top."},
  {"vx", Property::vx, takes::all, true, true, "水平速度", "Px/s to the right."},
  {"vy", Property::vy, takes::all, true, true, "竖直速度", "Px/s downward."},
  {"speed", Property::speed, takes::all, true, true, "速度", "Px/s; of a paddle, how fast it can go."},
  {"heading", Property::heading, takes::all, true, true, "方向", "The direction of travel, in degrees."},
  {"radius", Property::radius, takes::ball | takes::circle | takes::ring | takes::polygon, true, true, "半径", "A ball grows as far as there is room."},
  {"width", Property::width, takes::box, true, true, "宽度", "Of a box."},
  {"height", Property::height, takes::box, true, true, "高度", "Of a box."},
  {"thickness", Property::thickness, takes::stroke, true, true, "粗细", "Of a stroke."},
  {"mass", Property::mass, takes::ball, true, true, "质量", "Of a ball."},
  {"bounce", Property::bounce, takes::all, true, true, "弹性", "From 0 to 1; an edge has it too."},
  {"friction", Property::friction, takes::all, true, true, "摩擦", "An edge has it too."},
  {"angle", Property::angle, takes::wall, true, true, "角度", "Of a wall, in degrees."},
  {"spin", Property::spin, takes::all, true, true, "转速", "Degrees a second."},
  {"delay", Property::delay, takes::ball, true, true, "等待", "Seconds that a ball is still to be held."},
  {"steer", Property::steer, takes::paddle, true, true, "偏转角", "Of a paddle."},
  {"reaction", Property::reaction, takes::paddle, true, true, "反应时间", "Of a paddle."},
  {"error", Property::error, takes::paddle, true, true, "误差", "Of a paddle."},
  {"glow", Property::glow, takes::all, false, true, "光晕", "Can be set but not read, so that looks never affect motion."},
  {"color", Property::color, takes::all, false, true, "颜色", "Can be set to a colour, to random, or to another thing's color."},
  {"age", Property::age, takes::all, true, false, "年龄", "Seconds since its creation. Read only."},
  {"number", Property::number, takes::all, true, false, "编号", "1 for the first made under its name, and so on. Read only."},
  {"count", Property::count, takes::all, true, false, "数量", "How many the group has. Only a knob can set it."},
  {"labels", Property::labels, takes::all, false, false, "名单", "The group's labels. Only a knob can set them."},
};

constexpr TermWord terms[] = {
  {"time", Op::time, 0, "Seconds since the start."},
  {"world.width", Op::world_width, 0, "The world's width."},
  {"world.height", Op::world_height, 0, "The world's height."},
  {"world.gravity", Op::gravity, 0, "Px/s². A rule may set it."},
  {"pointer.x", Op::pointer_x, 0, "Where the pointer is, from the left."},
  {"pointer.y", Op::pointer_y, 0, "Where the pointer is, from the top."},
  {"abs", Op::abs, 1, "The size without the sign."},
  {"sign", Op::sign, 1, "-1, 0 or 1."},
  {"round", Op::round, 1, "The nearest whole number."},
  {"floor", Op::floor, 1, "The whole number at or below."},
  {"sqrt", Op::sqrt, 1, "The square root."},
  {"sin", Op::sin, 1, "The sine of degrees."},
  {"cos", Op::cos, 1, "The cosine of degrees."},
  {"min", Op::min, 2, "The smaller of two."},
  {"max", Op::max, 2, "The larger of two."},
};

constexpr SentenceWord triggers[] = {
  {"hits", "A hits B", "Once for each bounce of ball A off B, or as it begins to overlap a B that it passes through; not again while it rests there."},
  {"escapes", "A escapes B", "As ball A's centre crosses ring B outward."},
  {"==", "X == Y", "As the comparison becomes true, on the first tick too; also !=, <, <=, > and >=. One that reads a thing's field is watched for each of its group."},
  {"every", "every N", "Each N seconds."},
  {"click", "click", "On a click or a touch."},
  {"key", "key K", "On the press of left, right, up, down, space or a letter."},
  {"start", "start", "On the first tick."},
};

constexpr SentenceWord actions[] = {
  {"=", "X = V", "Changes a variable or a field; also +=, -=, *= and /=."},
  {"up to", "X += V up to N", "Stops at N."},
  {"down to", "X -= V down to N", "Stops at N."},
  {"for", "X *= V for N", "The change wears off after N seconds."},
  {"spawn", "spawn [N] GROUP [at A | at pointer]", "Creates from the declaration, drawing its ranges again. A map is laid whole."},
  {"remove", "remove A", "Deletes it."},
  {"turn", "turn A into GROUP", "It takes that group's name, look and rules, in place."},
  {"all", "remove all NAME", "The whole group, in place of the one thing that the trigger names."},
  {"other", "remove other", "The second thing of the trigger: in `ball hits ball`, the newer."},
  {"within", "remove all NAME within N of A", "Only those whose centres are that near to A's."},
  {"after", "after N: ACTION", "Does the action N seconds later."},
  {"play", "play next note", "The next note of the tune; or pop, blip, tick, boom, chime, or a note such as C5."},
  {"burst", "burst A", "Particles in its shape and colour."},
  {"flash", "flash A", "It lights up for a moment."},
  {"shake", "shake", "The picture shakes for a moment."},
  {"rank", "rank A", "It takes the next place in {ranking}."},
  {"win", "win: TEXT", "Ends the game. The first ending stands."},
  {"lose", "lose: TEXT", "Ends the game. The first ending stands."},
};
// clang-format on

}  // namespace

std::span<const FieldWord> field_words() { return fields; }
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
  return "a key is left, right, up, down, space or a letter, not " + quote(word) +
         did_you_mean(word, {"left", "right", "up", "down", "space"});
}

}  // namespace carom
