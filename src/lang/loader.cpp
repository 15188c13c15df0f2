#include "lang/loader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/lists.hpp"
#include "lang/values.hpp"
#include "scene/builtin.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

constexpr std::array<std::string_view, language_count> language_codes{"en", "zh"};

/// A file's name without its folders and extensions, as a person would say it.
std::string stem_of(std::string_view name) {
  name.remove_prefix(name.rfind('/') + 1);
  return lower_case(trim(name.substr(0, name.find('.'))));
}

/// Points to the file that was meant: one that differs in capitals, spelling, extension or folder.
std::string hint_for_file(const std::string& name, const LoadOptions& options) {
  const auto names = options.list_files ? options.list_files() : std::vector<std::string>();
  for (const std::string& other : names) {
    if (lower_case(other) == lower_case(name))
      return tr("; capital letters matter, so write {}", quote(other));
  }
  for (const std::string& other : names) {
    if (stem_of(other) == stem_of(name) && !other.ends_with(".toml"))
      return tr("; did you mean {}?", quote(other));
  }
  return did_you_mean(name, {names.begin(), names.end()});
}

}  // namespace

std::optional<std::string> confined_name(std::string name) {
  std::replace(name.begin(), name.end(), '\\', '/');
  const bool has_drive_or_scheme = name.find(":/") != std::string::npos;
  if (name.starts_with('/') || has_drive_or_scheme || name.find('\0') != std::string::npos)
    return std::nullopt;
  std::vector<std::string_view> parts;
  for (const std::string_view part : split(name, '/')) {
    if (part == "..") {
      if (parts.empty()) return std::nullopt;
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.push_back(part);
    }
  }
  return joined(parts, "/");
}

bool Loader::attempt(const Node& node, const std::function<void()>& read) {
  try {
    read();
    return true;
  } catch (const Mistake& mistake) {
    const Span span = node.span_of(mistake.part);
    mistake.absent ? faults.add_absent(span, mistake.what()) : faults.add(span, mistake.what());
    return false;
  }
}

std::optional<Expression> Loader::arithmetic(const Node& node, Context& context) {
  Expression value;
  const bool read = attempt(node, [&] {
    Scanner scanner(node.string);
    value = ExpressionParser(scanner, symbols, context).expression();
    scanner.expect_end();
  });
  return read ? std::optional(std::move(value)) : std::nullopt;
}

Expression Loader::arithmetic(const Table& table, std::string_view key, Context& context) {
  const Node* node = table.find(key);
  if (node != nullptr && node->is(Node::Kind::number)) return {{.value = node->number}};
  if (table.string(key) == nullptr) return {};
  return arithmetic(*node, context).value_or(Expression{});
}

void Loader::limit(std::size_t count, std::size_t most, std::string_view what, const Span& span) {
  if (count > most) faults.stop(span, tr("this is past the limit of {} {}", most, what));
}

void Loader::read_translations() {
  const Node* tables = root.find("text");
  if (tables == nullptr) return;
  if (!tables->is(Node::Kind::table)) {
    faults.add(
        tables->key_span,
        tr("translations go in [text.zh] or [text.en]; for words on the screen, see [[captions]]"));
    return;
  }
  for (const Node& table : tables->items) {
    const std::size_t language = place_in(language_codes, table.key);
    if (language == language_count || !table.is(Node::Kind::table)) {
      faults.add(table.key_span,
                 tr("translations go in [text.zh] or [text.en], not {}", quote(table.key)));
      continue;
    }
    for (const Node& entry : table.items) {
      if (entry.is(Node::Kind::string)) {
        translations_.at(language)[entry.key] = &entry;
      } else {
        faults.add(
            entry.key_span,
            tr(R"(a translation is written "the original" = "its words", with both in quotes)"));
      }
    }
  }
}

std::string_view Loader::translate(std::string_view original, Language language) const {
  const auto& table = translations_.at(static_cast<std::size_t>(language));
  const auto found = table.find(original);
  return found == table.end() ? original : std::string_view(found->second->string);
}

void Loader::count_text(std::string_view words, const Span& span) {
  limit(words.size(), max_text_bytes, tr("bytes in a text"), span);
  limit(text_bytes_ += words.size(), max_scene_bytes, tr("bytes in all texts"), span);
}

Text Loader::text(const Node& node, std::string_view part, const Context& context) {
  Text text;
  for (std::size_t language = 0; language < language_count; ++language) {
    const auto found = translations_.at(language).find(part);
    const bool translated = found != translations_.at(language).end();
    const Node& source = translated ? *found->second : node;
    const std::string_view words = translated ? std::string_view(source.string) : part;
    count_text(words, source.span);
    attempt(source, [&] { text.pieces.at(language) = parse_text(words, symbols, context); });
  }
  return text;
}

Text Loader::text(const Node& node, const Context& context) {
  if (node.is(Node::Kind::number)) return plain(fmt::format("{}", node.number), node.span);
  if (!node.is(Node::Kind::string)) faults.add(node.span, tr("a text is words in quotes"));
  return text(node, node.string, context);
}

Text Loader::text(const Table& table, std::string_view key) {
  const Node* node = table.find(key);
  return node != nullptr ? text(*node) : Text{};
}

Text Loader::plain(std::string_view words, const Span& span) {
  Text text;
  for (std::size_t language = 0; language < language_count; ++language) {
    const std::string_view translated = translate(words, static_cast<Language>(language));
    count_text(translated, span);
    text.pieces.at(language) = {{.words = std::string(translated)}};
  }
  return text;
}

Condition Loader::condition(const Table& table, Context& context) {
  Condition condition;
  if (const Node* node = table.find("if"))
    limit(node->items.size(), max_actions, tr("comparisons in a list"), node->span);
  for (const Node* item : table.items("if")) {
    if (!item->is(Node::Kind::string)) {
      faults.add(item->span, tr(R"(if takes a comparison in quotes, as in "score > 10")"));
      continue;
    }
    attempt(*item, [&] { condition.push_back(parse_condition(item->string, symbols, context)); });
  }
  return condition;
}

std::optional<NameId> Loader::group(const Node& node) {
  const std::optional<NameId> name = any_group(node);
  if (name && symbols.is_tie(*name)) faults.add(node.span, meets_nothing(node.string));
  return name;
}

std::optional<NameId> Loader::any_group(const Node& node) {
  if (const auto name = symbols.groups.find(trim(node.string))) return static_cast<NameId>(*name);
  if (node.is(Node::Kind::string)) {
    faults.add_absent(node.span, tr("nothing is named {}{}", quote(node.string),
                                    did_you_mean(node.string, symbols.groups.names())));
  } else {
    faults.add(node.span, tr("a thing's name in quotes belongs here"));
  }
  return std::nullopt;
}

std::optional<std::string> Loader::file_bytes(const std::string& name, FileKind kind) const {
  if (auto bytes = options_.read_file ? options_.read_file(name, kind) : std::nullopt) return bytes;
  const BuiltinFile* builtin = find_by(builtin_files(), &BuiltinFile::name, name);
  if (kind != FileKind::picture || builtin == nullptr) return std::nullopt;
  return std::string(builtin->bytes);
}

std::optional<FileId> Loader::file(const Table& table, std::string_view key, FileKind kind) {
  const Node* node = table.find(key);
  return node != nullptr ? std::optional(file(*node, kind)) : std::nullopt;
}

FileId Loader::file(const Node& node, FileKind kind) {
  const auto name = confined_name(node.string);
  if (!name || name->empty()) {
    faults.add(node.span, name
                              ? tr("a file's name in quotes belongs here")
                              : tr("a scene reads files only from its own folder and below, not {}",
                                   quote(node.string)));
    return 0;
  }
  for (FileId id = 0; id < scene.files.size(); ++id) {
    if (scene.files[id].name == *name) return id;
  }
  limit(scene.files.size() + 1, max_files, tr("files"), node.span);
  std::optional<std::string> bytes;
  try {
    bytes = file_bytes(*name, kind);
  } catch (const BadInput& error) {
    faults.add(node.span, error.what());
    return 0;
  }
  if (!bytes) {
    faults.add(node.span, tr("there is no file {} beside the scene{}", quote(*name),
                             hint_for_file(*name, options_)));
    return 0;
  }
  limit(bytes->size(), max_file_bytes, tr("bytes in a file"), node.span);
  limit(file_bytes_ += bytes->size(), max_all_file_bytes, tr("bytes in all files"), node.span);
  const Span span = node.span.setting < 0 ? node.span : Span{};
  scene.files.push_back({*name, std::move(*bytes), {span.line, span.column, span.length, {}}});
  return static_cast<FileId>(scene.files.size() - 1);
}

}  // namespace carom
