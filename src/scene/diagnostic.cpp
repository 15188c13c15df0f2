#include "scene/diagnostic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/lists.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

/// Insertions, deletions, changes and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

/// Control characters become spaces, so that a file cannot command the terminal.
std::string printable(std::string_view text) {
  std::string shown(text);
  std::replace_if(shown.begin(), shown.end(), is_control, ' ');
  return shown;
}

/// Terminal cells for the code point that begins with `lead`: two for Chinese and emoji.
std::size_t cells_of(char lead) { return static_cast<unsigned char>(lead) >= 0xe3 ? 2 : 1; }

/// The line, or the part of a long one around the fault, with the fault underlined.
std::string excerpt(std::string_view line, const Diagnostic& fault) {
  constexpr std::size_t context = 80;  // code points on each side
  const std::size_t start = std::max<std::size_t>(fault.column, 1);
  std::string shown;
  std::size_t indent = 0;
  std::size_t width = 0;
  std::size_t column = 0;
  for (const char c : line) {
    if (!is_continuation(c)) ++column;
    if (column + context < start || column > start + context) continue;
    shown += c;
    if (is_continuation(c)) continue;
    if (column < start) indent += cells_of(c);
    if (column >= start && column - start < fault.length) width += cells_of(c);
  }
  return fmt::format("{:5} | {}\n      | {}^{}\n", fault.line, printable(shown),
                     std::string(indent, ' '), std::string(width > 0 ? width - 1 : 0, '~'));
}

}  // namespace

BadInput::BadInput(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(diagnostics.at(0).message), diagnostics_(std::move(diagnostics)) {}

BadInput::BadInput(const std::string& message) : BadInput({Diagnostic{.message = message}}) {}

std::string describe(const BadInput& error, std::string_view file, std::string_view text) {
  const std::vector<std::string_view> lines = split(without_byte_order_mark(text), '\n');
  std::string report;
  for (const Diagnostic& fault : error.diagnostics()) {
    const std::string message = printable(fault.message);
    if (fault.line == 0) {
      report += file.empty() ? message + "\n" : fmt::format("{}: {}\n", file, message);
      continue;
    }
    report += fmt::format("{}:{}:{}: {}\n", file, fault.line, fault.column, message);
    if (fault.length > 0 && fault.line <= lines.size())
      report += excerpt(lines[fault.line - 1], fault);
  }
  return report;
}

std::string_view known_synonym(std::string_view word, const std::vector<std::string_view>& known) {
  constexpr std::string_view pairs =
      "rope=string chain=string stick=rod "
      "x=at y=at position=at width=size height=size size=radius velocity=vx restitution=bounce "
      "elasticity=bounce text=label image=picture when=on then=do floor=bottom ground=bottom "
      "ceiling=top rectangle=box square=box triangle=polygon mouse=pointer tap=click press=key "
      "keydown=key keyup=release mouseup=lift mousedown=click mousemove=point begin=start "
      "init=start load=start timer=every frame=tick "
      "update=tick collides=hits bounces=hits leaves=escapes exits=escapes atan2=direction "
      "delete=remove "
      "destroy=remove create=spawn explode=burst "
      "sound=play average=mean avg=mean total=sum ln=log dist=distance int=floor";
  for (const std::string_view pair : split(pairs, ' ')) {
    const std::vector<std::string_view> sides = split(pair, '=');
    if (sides[0] == word && contains(known, sides[1])) return sides[1];
  }
  return {};
}

std::string did_you_mean(std::string_view word, const std::vector<std::string_view>& known) {
  constexpr std::size_t longest_word = 40;  // bytes; it bounds the work
  if (word.empty() || word.size() > longest_word) return {};
  const std::string lower = lower_case(word);
  std::size_t least = std::max<std::size_t>(1, (word.size() + 1) / 3) + 1;
  std::string_view nearest = known_synonym(lower, known);
  if (!nearest.empty()) least = 0;
  for (const std::string_view candidate : known) {
    if (candidate.size() > longest_word || candidate == word) continue;
    const std::size_t distance = edit_distance(lower, lower_case(candidate));
    if (distance < least && distance < std::max(word.size(), candidate.size())) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest.empty() ? std::string() : tr("; did you mean {}?", quote(nearest));
}

}  // namespace carom
