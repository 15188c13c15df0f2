// Input files: a header, the scene, then a line for each input and each glimpse.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/lists.hpp"
#include "lang/faults.hpp"
#include "lang/lang.hpp"
#include "lang/scanner.hpp"
#include "lang/toml.hpp"
#include "lang/typing.hpp"
#include "scene/limits.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"
#include "scene/vocabulary.hpp"

namespace carom {
namespace {

constexpr int recording_version = 2;
/// Stands before each line of the scene.
constexpr std::string_view scene_margin = "| ";
constexpr double latest = 1e9;  // seconds
/// In the order of `Input::Kind`.
constexpr std::array<std::string_view, 9> verbs{"press",  "release", "point", "click", "lift",
                                                "resize", "set",     "move",  "fling"};

class LineParser {
 public:
  /// Without a scene, only the header is read.
  LineParser(std::string_view line, const Scene* scene, Recording& recording)
      : scanner_(line), scene_(scene), recording_(recording) {}

  void parse() {
    if (scanner_.at_end() || scanner_.sees("#")) return;
    if (!header()) {
      if (scene_ == nullptr) return;
      timed();
    }
    if (!scanner_.sees("#")) scanner_.expect_end();
  }

 private:
  double number(std::string_view what, double low, double high) {
    const std::string_view written = scanner_.take_chunk();
    const auto value = parse_number(plain_text(written));
    if (value && *value >= low && *value <= high) return *value;
    const bool comma = written.find(',') != std::string_view::npos;
    throw Mistake(
        written,
        tr("expected {}, a number from {} to {}, not {}{}", what, low, high,
           written.empty() ? tr("the end") : quote(written),
           comma ? tr("; a number takes a decimal point, and spaces go between numbers") : ""));
  }

  Vec2 place() {
    return {number("x", -max_length, max_length), number("y", -max_length, max_length)};
  }
  Vec2 size() {
    return {number(tr("the width"), 1, max_length), number(tr("the height"), 1, max_length)};
  }

  std::uint8_t pointer() {
    if (scanner_.at_end() || scanner_.sees("#")) return 0;
    return static_cast<std::uint8_t>(number(tr("the pointer"), 1, pointer_count) - 1);
  }

  std::uint64_t seed() {
    const std::string_view written = scanner_.take_chunk();
    if (const auto value = parse_whole<std::uint64_t>(written)) return *value;
    throw Mistake(written, tr("a seed is a whole number from 0 up"));
  }

  std::uint32_t digest() {
    const std::string_view written = scanner_.take_chunk();
    if (const auto value = parse_whole<std::uint32_t>(written, 16)) return *value;
    throw Mistake(written, tr("this line is damaged: Carom writes a count and three digests here"));
  }

  /// The rest of the line, which is in TOML's quotes if it could not stand on one line.
  std::string setting() {
    const std::string_view written = scanner_.take_rest();
    const auto quoted = written.starts_with('"') ? parse_toml_value(written) : std::nullopt;
    return quoted ? quoted->string : std::string(written);
  }

  bool header() {
    if (scanner_.take("format")) {
      const std::string_view written = scanner_.next_word();
      if (number(tr("the format"), 1, latest) > recording_version)
        throw Mistake(written, tr("this recording needs a newer Carom"));
    } else if (scanner_.take("seed")) {
      recording_.seed = seed();
    } else if (scanner_.take("window")) {
      recording_.window = size();
    } else if (scanner_.take("autoplay")) {
      recording_.autoplay = true;
    } else if (scanner_.take("set")) {
      recording_.settings.push_back(setting());
    } else {
      return false;
    }
    return true;
  }

  void knob(Input& input) {
    const std::string_view written = Scanner(scanner_).take_rest();
    const std::string text = setting();
    const auto paths = mapped<std::string_view>(scene_->knobs, &Knob::path);
    const std::size_t equals = std::min(text.find('='), text.size());
    const std::string_view path = trim(std::string_view(text).substr(0, equals));
    input.knob = static_cast<std::uint32_t>(place_in(paths, path));
    if (input.knob == paths.size())
      throw Mistake(written,
                    tr("the scene has no knob {}{}", quote(path), did_you_mean(path, paths)));
    try {
      input.value = parse_knob_value(text.substr(std::min(equals + 1, text.size())),
                                     scene_->knobs[input.knob]);
    } catch (const BadInput& error) {
      throw Mistake(written, error.what());
    }
  }

  void operands(Input& input) {
    switch (input.kind) {
      case Input::Kind::press:
      case Input::Kind::release: {
        const std::string_view word = scanner_.take_chunk();
        const auto key = parse_key(plain_text(word));
        if (!key) throw Mistake(word, not_a_key(word));
        input.key = *key;
        break;
      }
      case Input::Kind::point:
      case Input::Kind::click:
        input.at = place();
        [[fallthrough]];
      case Input::Kind::lift:
        input.pointer = pointer();
        break;
      case Input::Kind::resize:
        input.at = size();
        break;
      case Input::Kind::set:
        knob(input);
        break;
      case Input::Kind::move:
      case Input::Kind::fling:
        input.ball = static_cast<std::uint32_t>(number(tr("the ball"), 1, max_balls) - 1);
        input.at = place();
    }
  }

  void timed() {
    const std::string hint =
        did_you_mean(scanner_.next_word(), {"format", "seed", "window", "autoplay"});
    if (!hint.empty()) scanner_.fail(tr("a line begins with its time in seconds") + hint);
    const std::int64_t tick =
        std::llround(number(tr("the time in seconds"), 0, latest) * ticks_per_second);
    if (scanner_.take("end")) {
      recording_.end = tick;
      return;
    }
    if (scanner_.take("seen")) {
      const auto balls =
          static_cast<std::uint32_t>(number(tr("the number of balls"), 0, max_balls));
      recording_.glimpses.push_back({tick, balls, digest(), digest(), digest()});
      return;
    }
    const auto* verb =
        first_where(verbs, [&](std::string_view word) { return scanner_.take(word); });
    if (verb == nullptr) {
      std::vector<std::string_view> known(verbs.begin(), verbs.end());
      known.emplace_back("end");
      scanner_.fail(tr("expected {}, not {}{}", alternatives(known), scanner_.next_quoted(),
                       did_you_mean(scanner_.next_word(), known)));
    }
    Input input{.kind = static_cast<Input::Kind>(verb - verbs.data())};
    operands(input);
    recording_.inputs.push_back({tick, std::move(input)});
  }

  Scanner scanner_;
  const Scene* scene_;
  Recording& recording_;
};

Recording parse(std::string_view text, const Scene* scene) {
  if (text.size() > max_input_bytes) {
    throw BadInput(tr("the input file is past the size limit of {} MiB", max_input_bytes >> 20U));
  }
  Faults faults;
  require_utf8(text, faults);
  Recording recording;
  std::uint32_t number = 0;
  for (const std::string_view line : lines_of(text)) {
    ++number;
    try {
      if (line.starts_with(scene_margin.front())) {
        if (!recording.scene) recording.scene.emplace();
        *recording.scene += line.substr(line.starts_with(scene_margin) ? scene_margin.size() : 1);
        *recording.scene += '\n';
      } else {
        LineParser(line, scene, recording).parse();
      }
    } catch (const Mistake& mistake) {
      const Diagnostic fault = mistake.in_line(line, number);
      faults.add({fault.line, fault.column, fault.length}, fault.message);
    }
  }
  faults.throw_if_any();
  const auto earlier = [](const auto& a, const auto& b) { return a.tick < b.tick; };
  std::stable_sort(recording.inputs.begin(), recording.inputs.end(), earlier);
  std::stable_sort(recording.glimpses.begin(), recording.glimpses.end(), earlier);
  return recording;
}

/// As it is if it can stand at the end of a line, else as a TOML string.
std::string format_setting(std::string_view setting) {
  const bool trimmed = Scanner(setting).take_rest() == setting;
  const bool plain = trimmed && !setting.starts_with('"') && !any_of(setting, is_control);
  return plain ? std::string(setting) : json_string(setting);
}

std::string format_operands(const Input& input, const Scene& scene) {
  std::string at = fmt::format(" {} {}", input.at.x, input.at.y);
  std::string pointer = input.pointer == 0 ? "" : fmt::format(" {}", input.pointer + 1);
  switch (input.kind) {
    case Input::Kind::press:
    case Input::Kind::release:
      return fmt::format(" {}", key_word(input.key));
    case Input::Kind::point:
    case Input::Kind::click:
      return at + pointer;
    case Input::Kind::lift:
      return pointer;
    case Input::Kind::resize:
      return at;
    case Input::Kind::set:
      return " " +
             format_setting(scene.knobs.at(input.knob).path + "=" + format_knob_value(input.value));
    case Input::Kind::move:
    case Input::Kind::fling:
      break;
  }
  return fmt::format(" {}{}", input.ball + 1, at);
}

}  // namespace

bool is_recording(std::string_view text) {
  for (const std::string_view line : lines_of(text)) {
    Scanner scanner(line);
    if (scanner.at_end() || scanner.sees("#")) continue;
    return scanner.take("format") && scanner.take_number();
  }
  return false;
}

Recording parse_recording_header(std::string_view text) { return parse(text, nullptr); }

Recording parse_recording(std::string_view text, const Scene& scene) { return parse(text, &scene); }

std::string format_recording(const Recording& recording, const Scene& scene) {
  std::string text = fmt::format("format {}\n", recording_version);
  if (recording.seed) text += fmt::format("seed {}\n", *recording.seed);
  if (recording.window)
    text += fmt::format("window {} {}\n", recording.window->x, recording.window->y);
  if (recording.autoplay) text += "autoplay\n";
  for (const std::string& setting : recording.settings)
    text += fmt::format("set {}\n", format_setting(setting));
  if (recording.scene) {
    for (const std::string_view line : lines_of(*recording.scene)) {
      text += fmt::format("{}{}\n", line.empty() ? trim(scene_margin) : scene_margin, line);
    }
  }
  auto glimpse = recording.glimpses.begin();
  const auto add_glimpses_before = [&](std::int64_t tick) {
    for (; glimpse != recording.glimpses.end() && glimpse->tick < tick; ++glimpse) {
      text += fmt::format("{} seen {} {:06x} {:06x} {:06x}\n", seconds_at(glimpse->tick),
                          glimpse->balls, glimpse->places, glimpse->speeds, glimpse->variables);
    }
  };
  for (const auto& [tick, input] : recording.inputs) {
    add_glimpses_before(tick);
    text +=
        fmt::format("{} {}{}\n", seconds_at(tick), verbs.at(static_cast<std::size_t>(input.kind)),
                    format_operands(input, scene));
  }
  add_glimpses_before(std::numeric_limits<std::int64_t>::max());
  if (recording.end) text += fmt::format("{} end\n", seconds_at(*recording.end));
  return text;
}

}  // namespace carom
