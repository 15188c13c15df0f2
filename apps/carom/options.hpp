#pragma once

// What the command line can say.

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "scene/messages.hpp"
#include "scene/values.hpp"

namespace carom {

/// Bad usage or bad input, in words that are ready to print. The program exits 2.
class Refusal : public std::runtime_error {
 public:
  /// `message` is a fault of the command line, so the program's name is put before it.
  static Refusal usage(const std::string& message) { return Refusal("carom: " + message + "\n"); }
  using std::runtime_error::runtime_error;
};

struct PixelSize {
  int width = 0;
  int height = 0;  // 0: in proportion
};

inline constexpr int max_output_side = 8192;  // px

struct Options {
  std::optional<std::string> operand;  // SCENE or FILE

  std::optional<std::uint64_t> seed;
  std::vector<std::string> settings;
  int threads = 0;
  std::optional<Language> language;
  bool autoplay = false;
  std::optional<std::string> input;

  std::optional<double> seconds;
  std::optional<PixelSize> size;
  std::optional<double> fps;
  std::optional<std::string> output;  // of --output, --record or --csv: no command has two
  bool json = false;
  std::optional<double> every;
  bool full_screen = false;
  bool mute = false;
  std::optional<std::string> from;

  bool steady = false;
  std::optional<int> track;

  Range ends;
  std::vector<std::string> comparisons;
  std::uint64_t count = 10;
  std::optional<std::pair<std::uint64_t, std::uint64_t>> seeds;
};

/// The language of the user's locale.
Language locale_language();

/// The language that `words` ask for with `--lang`, or else the locale's. It is wanted before they
/// are parsed, to say what is wrong with them.
Language language_asked(const std::vector<std::string>& words);

inline Language language_of(const Options& options) {
  return options.language ? *options.language : locale_language();
}

struct Flag {
  std::string_view name;   // as "--seed"
  std::string_view value;  // what the help calls it; empty for a switch
  Message help;
  /// Called each time the flag is given. Throws `std::invalid_argument` with what it takes instead.
  void (*store)(Options& options, const std::string& text) = nullptr;
  bool required = false;
  std::string_view letter{};  // as "-o"
};

// These read a flag's value, and throw as `Flag::store` does.
double number_between(std::string_view text, double low, double high);
std::uint64_t whole_between(std::string_view text, std::uint64_t low, std::uint64_t high);
/// The two sides of `A..B`.
std::pair<std::string_view, std::string_view> split_range(std::string_view text);

inline constexpr double max_seconds = 1e9;

// The flags that several commands take.
extern const Flag seed_flag;
extern const Flag set_flag;
extern const Flag lang_flag;
extern const Flag autoplay_flag;

template <auto member>
void store_switch(Options& options, const std::string& /*text*/) {
  options.*member = true;
}
template <auto member>
void store_seconds(Options& options, const std::string& text) {
  options.*member = number_between(text, 0, max_seconds);
}
void store_size(Options& options, const std::string& text);
void store_output(Options& options, const std::string& text);
extern const Flag window_flag;

/// `own`, then all that choose how a scene is played.
std::vector<Flag> with_shared_flags(std::vector<Flag> own);

}  // namespace carom
