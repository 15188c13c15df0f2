#include "lang/names.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/lists.hpp"
#include "lang/name_cells.hpp"
#include "lang/toml.hpp"
#include "lang/typing.hpp"
#include "scene/limits.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

using Way = NameReading::Way;
using Names = std::vector<std::string>;

constexpr std::size_t max_offered_columns = 8;
constexpr std::size_t max_title_rows = 6;

// What the heading of a column may say, in lower case and in any language.
constexpr Message whole_name_headings{
    "name,names,full name,student,student name,participant,participants,player,attendee,display "
    "name,nickname"};
constexpr Message part_name_headings{
    "first name,firstname,first,given name,last name,lastname,last,surname,family name"};
constexpr Message total_headings{"total,totals,total:,grand total,average"};

bool heads(const Message& headings, const NameCell& cell) {
  std::string words = "," + lower_case(cell.text) + ",";
  std::replace(words.begin(), words.end(), '_', ' ');
  const std::string known = "," + headings(Language::en) + "," + headings(Language::zh) + ",";
  return known.find(words) != std::string::npos;
}

/// A number, a date or an address, as stands beside a name in a table.
bool is_datum(const NameCell& cell) {
  return cell.text.find_first_not_of("0123456789 .,:/+-()%") == std::string::npos ||
         (cell.text.find('@') != std::string::npos && cell.text.find('@') > 0 &&
          cell.text.find(' ') == std::string::npos);
}

/// Takes `*3` off the end of `text`.
std::size_t take_count(std::string& text) {
  for (const std::string_view star : {"*", "＊", "×"}) {
    const std::size_t place = text.rfind(star);
    if (place == std::string::npos) continue;
    const std::string digits = plain_text(trim(std::string_view(text).substr(place + star.size())));
    if (digits.empty() || !all_of(digits, is_digit)) continue;
    const double count = parse_number(digits).value_or(max_labels + 1.0);
    text = std::string(trim(std::string_view(text).substr(0, place)));
    return static_cast<std::size_t>(std::min(count, max_labels + 1.0));
  }
  return 1;
}

/// Past the limit it stops, so that a huge count is refused at once.
void add_name(Names& names, NameCell cell) {
  const std::string whole = cell.text;
  std::size_t count = take_count(cell.quoted ? cell.after : cell.text);
  if (cell.text.empty() && !whole.empty()) {
    cell.text = whole;
    count = 1;
  }
  // As a mail program writes it: Ann Lee <ann@example.org>.
  const std::size_t bracket = cell.text.rfind('<');
  if (!cell.quoted && bracket > 0 && bracket != std::string::npos && cell.text.ends_with('>') &&
      cell.text.find('@', bracket) != std::string::npos) {
    cell.text = std::string(trim(std::string_view(cell.text).substr(0, bracket)));
  }
  if (cell.text.empty() || names.size() > max_labels) return;
  names.insert(names.end(), count, cell.text);
}

NameReading every_cell(const std::vector<NameRow>& rows, bool at_spaces) {
  NameReading reading{Way::cells};
  for (const NameRow& row : rows) {
    for (const NameCell& cell : row) {
      if (cell.quoted || !at_spaces) {
        add_name(reading.names, cell);
        continue;
      }
      for (std::string& name : split_chinese_names(cell.text)) add_name(reading.names, {name});
    }
  }
  return reading;
}

/// A name from each row, of the cells in the columns that `wanted` picks.
NameReading by_row(const std::vector<NameRow>& rows, bool headed, Way way, std::string_view glue,
                   auto wanted) {
  NameReading reading{way};
  for (std::size_t index = 0; index < rows.size(); ++index) {
    NameCell joined;
    for (std::size_t column = 0; column < rows[index].size(); ++column) {
      const NameCell& cell = rows[index][column];
      if (!wanted(column) || cell.text.empty()) continue;
      const std::string before = joined.text.empty() ? "" : joined.text + std::string(glue);
      joined = cell;
      joined.text.insert(0, before);
    }
    if (index == 0 && headed) {
      reading.heading = joined.text;
    } else {
      add_name(reading.names, joined);
    }
  }
  return reading;
}

/// What follows "1." or the like at the start of a line.
std::optional<std::string_view> after_number(std::string_view line, std::size_t place) {
  const std::string number = std::to_string(place);
  if (!line.starts_with(number)) return std::nullopt;
  line.remove_prefix(number.size());
  const auto [mark, bytes] = plain_character(line);
  const bool marked = mark == '.' || mark == ')' || (mark == ',' && bytes > 1);
  if (!marked || bytes == line.size() || is_digit(line[bytes])) return std::nullopt;
  return line.substr(bytes);
}

std::optional<std::string_view> after_bullet(std::string_view line) {
  for (const std::string_view bullet : {"- ", "* ", "– ", "•"}) {
    if (line.starts_with(bullet)) return line.substr(bullet.size());
  }
  return std::nullopt;
}

/// Takes the marks off lines that count up from 1 or all have a bullet, and a title off their top.
std::string without_numbering(std::string_view text) {
  std::string bare;
  std::size_t items = 0;
  std::size_t titles = 0;
  for (const std::string_view line : split(text, '\n')) {
    if (trim(line).empty()) continue;
    std::optional<std::string_view> item = after_number(trim(line), items + 1);
    if (!item) item = after_bullet(trim(line));
    if (item) {
      bare.append(*item).append("\n");
      ++items;
    } else if (items > 0 || ++titles > max_title_rows) {
      return std::string(text);
    }
  }
  return items > std::max<std::size_t>(1, titles) ? bare : std::string(text);
}

/// A line that wraps a table and is no part of it: a code fence, or Excel's "sep=".
bool is_wrapping(std::string_view line) {
  return line.starts_with("```") || line.starts_with("sep=");
}

std::string without_wrapping(std::string_view text) {
  std::string bare;
  for (const std::string_view line : split(without_byte_order_mark(text), '\n')) {
    if (!is_wrapping(line)) bare.append(line).append("\n");
  }
  return bare;
}

/// Takes off any title above a row of headings that says where the names are. False without one.
bool start_at_headings(std::vector<NameRow>& rows) {
  const auto filled = [](const NameRow& row) { return count_where(row, &NameCell::filled); };
  for (std::size_t index = 0; index + 1 < rows.size() && index <= max_title_rows; ++index) {
    const bool names_a_column = any_of(rows[index], [](const NameCell& it) {
      return heads(whole_name_headings, it) || heads(part_name_headings, it);
    });
    if (!names_a_column || filled(rows[index]) < 2 || filled(rows[index + 1]) < 2) continue;
    if (index > 0 && rows[index].size() != rows[index + 1].size()) continue;
    rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(index));
    return true;
  }
  return false;
}

/// A row such as "Total, 12", with which a spreadsheet's table ends.
bool is_total(const NameRow& row) {
  const auto words = std::find_if_not(row.begin(), row.end(), is_datum);
  return words != row.end() && heads(total_headings, *words) &&
         std::all_of(words + 1, row.end(), is_datum) &&
         std::any_of(words + 1, row.end(), [](const NameCell& it) { return !it.text.empty(); });
}

/// The readings of several rows, which may be a table.
std::vector<NameReading> table_readings(const std::vector<NameRow>& rows, char separator) {
  const NameRow& first = rows[0];
  std::size_t width = 0;
  for (const NameRow& row : rows) width = std::max(width, row.size());
  const auto all_data = [&](std::size_t column, std::size_t from) {
    return std::all_of(
        rows.begin() + static_cast<std::ptrdiff_t>(from), rows.end(),
        [&](const NameRow& row) { return column >= row.size() || is_datum(row[column]); });
  };
  const NameCell* whole =
      first_where(first, [](const NameCell& cell) { return heads(whole_name_headings, cell); });
  const auto part = [&](std::size_t column) {
    return column < first.size() && heads(part_name_headings, first[column]);
  };
  std::vector<bool> of_words(width);
  std::size_t parts = 0;
  bool headed = whole != nullptr;
  bool has_data = false;
  for (std::size_t column = 0; column < width; ++column) {
    of_words[column] = !all_data(column, 1);
    parts += part(column) ? 1 : 0;
    if (of_words[column] || column >= first.size() || first[column].text.empty()) continue;
    has_data = true;
    // Words over a column of numbers are a heading.
    headed = headed || (width > 1 && rows.size() > 2 && !is_datum(first[column]) &&
                        count_where(rows, [&](const NameRow& row) {
                          return column < row.size() && !row[column].text.empty();
                        }) > 1);
  }
  headed = headed || parts >= 2;

  std::vector<NameReading> readings;
  const std::string_view glue = separator == ',' ? ", " : " ";
  const auto column_reading = [&](std::size_t only) {
    return by_row(rows, headed, Way::column, glue, [&](std::size_t it) { return it == only; });
  };
  if (whole != nullptr) {
    readings.push_back(column_reading(static_cast<std::size_t>(whole - first.data())));
  } else if (parts >= 2) {
    readings.push_back(by_row(rows, true, Way::column, " ", part));
  }
  // Prose runs on: its lines end in a separator, have semicolons, or hold three names or more.
  const bool even = all_of(rows, [&](const NameRow& row) { return row.size() == width; });
  const bool trails =
      separator != '\t' &&
      count_where(rows,
                  [](const NameRow& row) { return row.size() > 1 && row.back().text.empty(); }) +
              1 >=
          rows.size() &&
      !even;
  const bool any_words = contains(of_words, true);
  const bool is_table = headed || (has_data && even && any_words);
  const bool runs_on = !is_table && (trails || width == 1 || separator == ';' ||
                                     (width > 2 && (separator == ',' || !even)));
  if (runs_on) readings.push_back(every_cell(rows, true));
  readings.push_back(by_row(rows, headed, Way::lines, glue, [&](std::size_t column) {
    return !is_table || !any_words || of_words[column];
  }));
  if (!headed || width == 1) readings.push_back(every_cell(rows, true));
  for (std::size_t column = 0; (even || headed) && column < std::min(width, max_offered_columns);
       ++column) {
    if (width > 1 && (is_table || separator != ',' || width > 2))
      readings.push_back(column_reading(column));
  }
  return readings;
}

}  // namespace

std::vector<NameReading> read_names(std::string_view text) {
  const std::string list = without_numbering(without_wrapping(text));
  const auto cells_in = [](const std::vector<NameRow>& rows) {
    std::size_t count = 0;
    for (const NameRow& row : rows) count += row.size();
    return count;
  };
  // The separator is the one that parts a row of headings, or else the last of these that parts
  // anything. The others belong to the names.
  const std::vector<NameRow> everywhere = cut_into_cells(list, "\t;,");
  char separator = ',';
  std::vector<NameRow> rows = everywhere;
  for (const auto& [candidate, others] :
       {std::pair{",", "\t;"}, std::pair{";", "\t,"}, std::pair{"\t", ";,"}}) {
    if (cells_in(cut_into_cells(list, others)) == cells_in(everywhere)) continue;
    std::vector<NameRow> cut = cut_into_cells(list, candidate);
    if (cut.size() == cells_in(cut)) continue;
    separator = candidate[0];
    rows = std::move(cut);
    if (start_at_headings(rows)) break;
  }

  std::vector<NameReading> all;
  if (rows.size() > 2 && is_total(rows.back())) rows.pop_back();
  if (rows.size() > 1) {
    all = table_readings(rows, separator);
  } else {
    // On one line, commas within semicolons are "Lee, Ann; Kim, Bo" only if no part has two.
    const bool mixed = !rows.empty() && any_of(rows[0], [](const NameCell& cell) {
      const std::string plain = plain_text(cell.text);
      return !cell.quoted && std::count(plain.begin(), plain.end(), ',') > 1;
    });
    all = {every_cell(mixed ? everywhere : rows, true), every_cell(rows, false)};
  }
  if (rows.size() <= 1 || separator != ',') {
    if (all[0].heading.empty()) all.push_back(every_cell(everywhere, true));
  }
  // "Smith, John" alone looks just like "Ann, Bo", and a draw of two is likelier than one of one.
  if (rows.size() == 1 && separator == ',' && rows[0].size() == 2) {
    all.push_back(by_row(rows, false, Way::lines, ", ", [](std::size_t) { return true; }));
  }

  std::vector<NameReading> readings;
  for (NameReading& reading : all) {
    const bool known = find_by(readings, &NameReading::names, reading.names) != nullptr;
    if (!known && (readings.empty() || !reading.names.empty())) {
      readings.push_back(std::move(reading));
    }
  }
  return readings;
}

std::string write_names(const std::vector<std::string>& names) {
  std::string line;
  for (auto name = names.begin(); name != names.end();) {
    const auto next = std::find_if(name, names.end(), [&](const auto& it) { return it != *name; });
    const bool plain = plain_text(*name).find_first_of("\t\r\n;,\"*<") == std::string::npos &&
                       split_chinese_names(*name).size() == 1 && !is_wrapping(*name);
    line += line.empty() ? "" : ", ";
    line += plain ? "" : "\"";
    for (const char letter : *name)
      line.append(letter == '"' ? 2 : 1, is_space(letter) ? ' ' : letter);
    line += plain ? "" : "\"";
    if (next - name > 1) line += "*" + std::to_string(next - name);
    name = next;
  }
  return line;
}

std::string describe(const NameReading& reading, Language language) {
  const std::size_t count = reading.names.size();
  const std::string first = reading.names.empty() ? "" : quote(reading.names[0]);
  if (reading.way == Way::column && !reading.heading.empty()) {
    return tr(language, "The column {} ({})", quote(reading.heading), count);
  }
  if (reading.way == Way::column) return tr(language, "The column with {} ({})", first, count);
  return reading.way == Way::lines ? tr(language, "One to a line, as {} ({})", first, count)
                                   : tr(language, "Each by itself, as {} ({})", first, count);
}

std::optional<std::string> problem_with(const std::vector<std::string>& names, std::size_t most,
                                        Language language) {
  if (names.empty()) return tr(language, "There are no names. Type or paste at least one.");
  if (names.size() > most) {
    return tr(language, "There are too many names: a list may have {} at most.", most);
  }
  for (const std::string& name : names) {
    if (!is_utf8(name)) return tr(language, "This list is not UTF-8 text. Save it as “CSV UTF-8”.");
    if (name.size() > max_text_bytes) {
      return tr(language, "The name {} is too long. Put commas between names.", quote(name));
    }
  }
  return std::nullopt;
}

}  // namespace carom
