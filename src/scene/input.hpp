#pragma once

// All that a host may tell a game. A recording is a scene, a seed and these.

#include <algorithm>
#include <array>
#include <carom/definitions.hpp>
#include <carom/vec2.hpp>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "scene/values.hpp"

namespace carom {

/// Letters are named by their place on a US keyboard, and follow `a` in alphabetical order.
enum class Key : std::uint8_t { left, right, up, down, space, a };
inline constexpr std::size_t key_count = 5 + 26;

/// For `letter` from 'a' to 'z'.
constexpr Key letter_key(char letter) {
  return static_cast<Key>(static_cast<int>(Key::a) + (letter - 'a'));
}

/// Left, right, up and down.
using KeySet = std::array<Key, 4>;
inline constexpr KeySet arrow_keys{Key::left, Key::right, Key::up, Key::down};
inline constexpr KeySet wasd_keys{letter_key('a'), letter_key('d'), letter_key('w'),
                                  letter_key('s')};

/// Two, so that two players can share a touch screen.
inline constexpr std::size_t pointer_count = 2;

/// A slider's number or a choice's place from 1, a colour, or a list of labels.
using KnobValue = std::variant<double, Color, std::vector<std::string>>;

struct Input {
  enum class Kind : std::uint8_t {
    press,    ///< `key`
    release,  ///< `key`
    point,    ///< `pointer` moves to `at`, in the world's pixels
    click,    ///< `pointer` goes down at `at`, and stays down until `lift`
    lift,     ///< `pointer` comes up
    resize,   ///< the window is now `at` large
    set,      ///< `knob` takes `value`
    move,     ///< `ball` is put at `at`
    fling,    ///< `ball` takes the velocity `at`
  };

  Kind kind = Kind::press;
  Key key = Key::left;
  std::uint8_t pointer = 0;
  Vec2 at{};
  std::uint32_t knob = 0;  // indexes `Scene::knobs`
  KnobValue value{};
  std::uint32_t ball = 0;  // its place from 0 among the living balls, in order of creation
};

/// The nearest whole number of ticks, from 0 to far beyond any run.
inline std::int64_t ticks_in(double seconds) {
  return static_cast<std::int64_t>(std::round(std::clamp(seconds, 0.0, 1e12) * ticks_per_second));
}

/// To the millisecond, which is enough to name the tick.
inline double seconds_at(std::int64_t tick) {
  return std::round(static_cast<double>(tick) * 1000 / ticks_per_second) / 1000;
}

struct TimedInput {
  std::int64_t tick = 0;  // it takes effect as the game goes from this many ticks to one more
  Input input;
};

/// Short digests of what could be seen after so many ticks and their inputs.
struct Glimpse {
  std::int64_t tick = 0;
  std::uint32_t balls = 0;  // how many
  std::uint32_t places = 0;
  std::uint32_t speeds = 0;
  std::uint32_t variables = 0;
};

struct Recording {
  std::optional<std::uint64_t> seed;
  std::optional<Vec2> window;  // its size at the start
  bool autoplay = false;
  std::vector<std::string> settings;  // as given to `--set`
  std::vector<TimedInput> inputs;     // in order of time
  std::optional<std::int64_t> end;    // the tick at which the player stopped
  std::optional<std::string> scene;   // its text
  std::vector<Glimpse> glimpses;      // in order of time
};

}  // namespace carom
