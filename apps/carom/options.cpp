#include "options.hpp"

#include <glib.h>

#include <charconv>
#include <limits>

#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

constexpr std::uint64_t max_threads = 256;

template <typename Value>
std::optional<Value> read(std::string_view text, Value low, Value high) {
  text = trim(text);
  Value value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole_text = error == std::errc() && end == text.data() + text.size();
  return whole_text && value >= low && value <= high ? std::optional(value) : std::nullopt;
}

/// Of a tag such as `zh`, `zh-CN` or `en_GB.UTF-8`.
std::optional<Language> language_named(std::string_view tag) {
  const std::string code = lower_case(tag.substr(0, tag.find_first_of("-_.")));
  if (code == "en") return Language::en;
  if (code == "zh") return Language::zh;
  return std::nullopt;
}

}  // namespace

Language locale_language() {
  for (const char* const* name = g_get_language_names(); *name != nullptr; ++name) {
    if (const auto language = language_named(*name)) return *language;
  }
  return Language::en;
}

Language language_asked(const std::vector<std::string>& words) {
  std::optional<Language> asked;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "--lang" && i + 1 < words.size()) asked = language_named(words[i + 1]);
    if (words[i].starts_with("--lang=")) asked = language_named(split(words[i], '=')[1]);
  }
  return asked.value_or(locale_language());
}

double number_between(std::string_view text, double low, double high) {
  if (const auto value = read(text, low, high)) return *value;
  throw std::invalid_argument(tr("a number from {} to {}", low, high));
}

std::uint64_t whole_between(std::string_view text, std::uint64_t low, std::uint64_t high) {
  if (const auto value = read(text, low, high)) return *value;
  throw std::invalid_argument(tr("a whole number from {} to {}", low, high));
}

std::pair<std::string_view, std::string_view> split_range(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) throw std::invalid_argument(tr("a range such as 28..32"));
  return {text.substr(0, dots), text.substr(dots + 2)};
}

void store_size(Options& options, const std::string& text) {
  for (const std::string_view by : {"x", "X", "×", "*"}) {
    const std::size_t place = text.find(by);
    const auto width = read(text.substr(0, place), 1, max_output_side);
    const auto height =
        place == std::string::npos ? 0 : read(text.substr(place + by.size()), 1, max_output_side);
    if (!width || !height) continue;
    options.size = {*width, *height};
    return;
  }
  throw std::invalid_argument(
      tr("a size such as 1080x1920, or a width alone, of 1 to {} pixels a side", max_output_side));
}

void store_output(Options& options, const std::string& text) {
  if (text.empty()) throw std::invalid_argument(tr("a file's name"));
  options.output = text;
}

const Flag seed_flag{
    "--seed", "N", Message("Decides all that is random; the same seed gives the same game"),
    [](Options& options, const std::string& text) {
      options.seed = whole_between(text, 0, std::numeric_limits<std::uint64_t>::max());
    }};

const Flag set_flag{
    "--set", "KEY=VALUE", Message("Changes a key or a variable of the scene; may be repeated"),
    [](Options& options, const std::string& text) { options.settings.push_back(text); }};

const Flag threads_flag{"--threads", "N",
                        Message("How many threads to use; never changes the result"),
                        [](Options& options, const std::string& text) {
                          options.threads = static_cast<int>(whole_between(text, 0, max_threads));
                        }};

const Flag lang_flag{"--lang", "en|zh",
                     Message("The language of messages and of the scene's texts [the locale's]"),
                     [](Options& options, const std::string& text) {
                       options.language = language_named(text);
                       if (!options.language) throw std::invalid_argument(tr("en or zh"));
                     }};

const Flag autoplay_flag{"--autoplay", "", Message("The computer takes the player's controls"),
                         store_switch<&Options::autoplay>};

const Flag input_flag{"--input", "FILE",
                      Message("Takes key presses and clicks from a file or a recording"),
                      [](Options& options, const std::string& text) { options.input = text; }};

const Flag window_flag{
    "--size", "WxH", Message("The size of a world that follows the window [1280x720]"), store_size};

std::vector<Flag> with_shared_flags(std::vector<Flag> own) {
  own.insert(own.end(), {seed_flag, set_flag, input_flag, autoplay_flag, lang_flag, threads_flag});
  return own;
}

}  // namespace carom
