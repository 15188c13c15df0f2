#include "arguments.hpp"

#include <charconv>
#include <cstring>

#include "host.hpp"
#include "lang/lang.hpp"

namespace carom::web::argument {

std::shared_ptr<const Scene> scene(const std::vector<std::string>& settings) {
  const std::vector<std::string> names = texts("fileNames");
  const std::vector<std::string> contents = texts("fileBytes");
  const auto read_file = [&](const std::string& name, FileKind) -> std::optional<std::string> {
    for (std::size_t file = 0; file < names.size(); ++file) {
      if (names[file] == name) return contents.at(file);
    }
    Reply().add_text("missing", name);
    return std::nullopt;
  };
  return std::make_shared<const Scene>(
      load_scene(text("text"), {.settings = settings, .read_file = read_file}));
}

std::optional<std::uint64_t> seed() {
  const std::string digits = text("seed");
  if (digits.empty()) return std::nullopt;
  std::uint64_t value = 0;
  const char* const end = digits.data() + digits.size();
  const auto result = std::from_chars(digits.data(), end, value);
  if (result.ec != std::errc{} || result.ptr != end) {
    throw BadInput("a seed is a whole number from 0 to 18446744073709551615");
  }
  return value;
}

Language language() { return text("language") == "zh" ? Language::zh : Language::en; }

SoundFiles sound_files() {
  SoundFiles files;
  for (const std::string& notes : texts("tune"))
    files.tune.emplace_back(notes.begin(), notes.end());
  const std::string sample = text("sample");
  files.sample.resize(sample.size() / sizeof(float));
  std::memcpy(files.sample.data(), sample.data(), files.sample.size() * sizeof(float));
  files.sample_rate = sample_rate;
  return files;
}

}  // namespace carom::web::argument
