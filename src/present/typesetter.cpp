#include "present/typesetter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/hash.hpp"
#include "base/lists.hpp"
#include "present/atlas.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

constexpr std::size_t texts_remembered = 4096;
constexpr double measuring_size = 64;

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

/// Where the character that is seen at `at` ends: joiners, selectors and skin tones stay with it.
std::size_t after_character(std::string_view text, std::size_t at) {
  constexpr std::string_view joiner = "\u200d";
  bool joins = true;
  while (at < text.size()) {
    const std::string_view rest = text.substr(at);
    if (!joins && !starts_with_any(rest, {joiner, "\ufe0f", "\U0001f3fb", "\U0001f3fc",
                                          "\U0001f3fd", "\U0001f3fe", "\U0001f3ff"})) {
      break;
    }
    joins = rest.starts_with(joiner);
    ++at;
    while (at < text.size() && is_continuation(text[at])) ++at;
  }
  return at;
}

/// From U+3000 on, scripts are written without spaces, and a line may break at any character.
bool is_wide(std::string_view text) { return static_cast<unsigned char>(text.front()) >= 0xe3U; }

bool may_break(std::string_view before, std::string_view after) {
  if (after.front() == ' ') return false;
  if (before == " ") return true;
  if (starts_with_any(after, {"，", "。", "、", "！", "？", "：", "；", "）", "》", "」", "”", "…",
                              ",", ".", "!", "?", ")"})) {
    return false;
  }
  return !starts_with_any(before, {"（", "《", "「", "“", "("}) &&
         (is_wide(before) || is_wide(after));
}

std::string_view trim_end(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \r") + 1);
}

class Breaker {
 public:
  Breaker(Rasteriser& rasteriser, Weight weight, double max_ems)
      : rasteriser_(rasteriser), weight_(weight), max_ems_(max_ems) {}

  [[nodiscard]] std::vector<TextLine> lines(std::string_view words, std::size_t max_lines) const {
    std::vector<TextLine> lines;
    while (!words.empty()) {
      const std::string_view paragraph = words.substr(0, words.find('\n'));
      // So that a long paragraph is not measured again in full for each of its lines.
      const std::string_view ahead =
          max_ems_ > 0 ? paragraph.substr(0, bytes_beyond_a_line(paragraph)) : paragraph;
      TextLine line = measured(ahead);
      std::size_t taken = std::min(paragraph.size() + 1, words.size());
      const bool too_wide = max_ems_ > 0 && (line.ems > max_ems_ || ahead != paragraph);
      if (lines.size() + 1 == max_lines && (too_wide || taken < words.size())) {
        lines.push_back(cut_short(ahead));
        break;
      }
      if (too_wide) {
        const std::size_t end = line_end(ahead);
        line = measured(paragraph.substr(0, end));
        if (end < paragraph.size()) taken = end;
      }
      lines.push_back(std::move(line));
      words.remove_prefix(taken);
    }
    return lines;
  }

 private:
  [[nodiscard]] TextLine measured(std::string_view words) const {
    words = trim_end(words);
    if (words.empty()) return {};
    return {std::string(words),
            rasteriser_.measure_text(words, {measuring_size, weight_}) / measuring_size};
  }

  [[nodiscard]] std::size_t bytes_beyond_a_line(std::string_view text) const {
    constexpr double characters_per_em = 6;  // more than the narrowest letters manage
    std::size_t end = 0;
    for (int count = 0; end < text.size() && count < characters_per_em * (max_ems_ + 1); ++count) {
      end = after_character(text, end);
    }
    return end;
  }

  /// The bytes of the most whole characters that fit in `ems`, and of one at least.
  [[nodiscard]] std::size_t fitting(std::string_view text, double ems) const {
    std::vector<std::size_t> ends{after_character(text, 0)};
    while (ends.back() < text.size()) ends.push_back(after_character(text, ends.back()));
    return *std::prev(std::partition_point(ends.begin() + 1, ends.end(), [&](std::size_t end) {
      return measured(text.substr(0, end)).ems <= ems;
    }));
  }

  [[nodiscard]] std::size_t line_end(std::string_view paragraph) const {
    const std::size_t limit = fitting(paragraph, max_ems_);
    std::size_t last_break = limit;  // a word that is wider than a line is broken anywhere
    for (std::size_t at = 0; at < limit;) {
      const std::size_t next = after_character(paragraph, at);
      if (next == paragraph.size() ||
          may_break(paragraph.substr(at, next - at), paragraph.substr(next))) {
        last_break = next;
      }
      at = next;
    }
    return last_break;
  }

  [[nodiscard]] TextLine cut_short(std::string_view paragraph) const {
    if (max_ems_ > 0) paragraph = paragraph.substr(0, fitting(paragraph, max_ems_ - 1));
    return measured(std::string(trim_end(paragraph)) + "…");
  }

  Rasteriser& rasteriser_;
  Weight weight_;
  double max_ems_;
};

}  // namespace

const std::vector<TextLine>& Typesetter::lines(std::string_view words, const TextStyle& style) {
  // Rounded up, so that a text fits the width that it was measured to have.
  const double max_ems =
      style.max_width > 0 ? std::floor(style.max_width / style.size * 16 + 1) / 16 : 0;
  Hasher key;
  key.add(digest_of(words));
  key.add(style.weight);
  key.add(max_ems);
  key.add(style.max_lines);
  if (const auto found = recent_.find(key.digest()); found != recent_.end()) return found->second;

  const auto found = older_.find(key.digest());
  std::vector<TextLine> lines = found != older_.end()
                                    ? found->second
                                    : Breaker(rasteriser_, style.weight, max_ems)
                                          .lines(words, static_cast<std::size_t>(style.max_lines));
  if (recent_.size() >= texts_remembered) older_ = std::exchange(recent_, {});
  return recent_[key.digest()] = std::move(lines);
}

}  // namespace carom
