#pragma once

// What the readers of a scene's tables share while it is being built.

#include <array>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "lang/faults.hpp"
#include "lang/lang.hpp"
#include "lang/node.hpp"
#include "lang/sentences.hpp"
#include "lang/symbols.hpp"
#include "lang/table.hpp"
#include "scene/limits.hpp"

namespace carom {

class Loader {
 public:
  Loader(const Node& document, const LoadOptions& options, Faults& all_faults)
      : root(document), faults(all_faults), options_(options) {}

  /// Runs `read`, and reports a `Mistake` that it throws at its place in the string `node`.
  bool attempt(const Node& node, const std::function<void()>& read);

  void read_translations();
  /// `original` in `language`, or else as it is.
  [[nodiscard]] std::string_view translate(std::string_view original, Language language) const;
  /// `part` of the string `node`, in each language.
  Text text(const Node& node, std::string_view part, const Context& context);
  /// A string or a number.
  Text text(const Node& node, const Context& context = {});
  /// That of a key; empty if it is absent, as are the others that take a table.
  Text text(const Table& table, std::string_view key);
  /// Translated, with braces left as they are.
  Text plain(std::string_view words, const Span& span);

  /// Under the key `if`.
  Condition condition(const Table& table, Context& context);
  /// The arithmetic that a string holds; nothing if it has a fault.
  std::optional<Expression> arithmetic(const Node& node, Context& context);
  /// A string or a number.
  Expression arithmetic(const Table& table, std::string_view key, Context& context);
  /// The group that a string names.
  std::optional<NameId> any_group(const Node& node);
  /// The same, where ties make no sense.
  std::optional<NameId> group(const Node& node);
  FileId file(const Node& node, FileKind kind);
  std::optional<FileId> file(const Table& table, std::string_view key, FileKind kind);

  /// Stops if `count` of `what` are more than `most`.
  void limit(std::size_t count, std::size_t most, std::string_view what, const Span& span);

  const Node& root;
  Faults& faults;
  Scene scene;
  Symbols symbols;
  std::size_t segments_left = max_segments;

 private:
  void count_text(std::string_view words, const Span& span);
  std::optional<std::string> file_bytes(const std::string& name, FileKind kind) const;

  const LoadOptions& options_;
  std::array<std::map<std::string_view, const Node*>, language_count> translations_;
  std::size_t text_bytes_ = 0;
  std::size_t file_bytes_ = 0;
};

}  // namespace carom
