#include "arguments.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "base/lists.hpp"
#include "scene/builtin.hpp"
#include "scene/diagnostic.hpp"
#include "scene/messages.hpp"

namespace carom {
namespace {

using Words = std::vector<std::string>;

std::string usage_of(const Flag& flag) {
  const std::string_view space = flag.value.empty() ? "" : " ";
  return fmt::format("{}{}{}", flag.name, space, flag.value);
}

void print_overview(const std::vector<Command>& commands) {
  fmt::print("{}\n\n{}\n\n{}\n\n{}\n", tr("Carom, an engine and arcade for bouncing balls."),
             tr("Usage: carom [COMMAND] [OPTIONS]"), tr("With no command it opens the menu."),
             tr("Commands:"));
  for (const Command& command : commands) {
    fmt::print("  {:<8}{:<9}{}\n", command.name, command.operand, command.summary());
  }
  fmt::print("\n{}\n\n{}\n", tr("SCENE is a built-in name or a path."), tr("Options:"));
  fmt::print("  {:<17}{}\n", "-h, --help", tr("Shows this; after a command, its own options"));
  fmt::print("  {:<17}{}\n\n{}\n", "--version", tr("Shows the version"), tr("Examples:"));
  for (const Command& command : commands) fmt::print("  {}\n", command.examples.front());
}

void print_help(const Command& command) {
  std::string usage(command.name);
  if (!command.operand.empty()) usage += fmt::format(" {}", command.operand);
  for (const Flag& flag : command.flags) {
    if (flag.required) usage += " " + usage_of(flag);
  }
  fmt::print("{}\n\n{}\n", tr("{}.\n\nUsage: carom {} [OPTIONS]", command.summary(), usage),
             tr("Options:"));
  for (const Flag& flag : command.flags) {
    const std::string letter = flag.letter.empty() ? "" : fmt::format("{}, ", flag.letter);
    fmt::print("  {:<19}{}\n", letter + usage_of(flag), flag.help());
  }
  fmt::print("  {:<19}{}\n\n{}\n", "-h, --help", tr("Shows this"), tr("Examples:"));
  for (const std::string_view example : command.examples) fmt::print("  {}\n", example);
}

[[noreturn]] void refuse(const Command& command, const std::string& fault) {
  throw Refusal::usage(tr("{}\nSee: carom {} --help", fault, command.name));
}

[[noreturn]] void refuse_command(const std::string& word, const std::vector<Command>& commands) {
  const bool scene = find_builtin_scene(word) != nullptr || word.ends_with(".toml");
  const std::string hint = scene ? tr("; to play that scene, say: carom play {}", word)
                                 : did_you_mean(word, mapped(commands, &Command::name));
  throw Refusal::usage(tr("there is no command \"{}\"{}\nSee: carom --help", word, hint));
}

/// Names a word that the command had no use for: a wrong flag, if there is one among them.
[[noreturn]] void refuse_extra(const Command& command, const Words& extras) {
  const auto flag = std::ranges::find_if(extras, [](auto& word) { return word.starts_with('-'); });
  if (flag == extras.end()) {
    refuse(command, tr("\"{}\" is one word too many for {}; quote what has spaces", extras.front(),
                       command.name));
  }
  std::vector<std::string_view> names{"--help", "--version"};
  for (const Flag& known : command.flags) names.push_back(known.name);
  const std::string name = flag->substr(0, flag->find('='));
  refuse(command, tr("{} has no option \"{}\"{}", command.name, name, did_you_mean(name, names)));
}

/// Takes the command's name out of `words`, or gives null if there is none. Flags may precede it.
const Command* take_command(Words& words, const std::vector<Command>& commands) {
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (const Command* command = find_by(commands, &Command::name, *word)) {
      words.erase(word);
      return command;
    }
    if (!words.front().starts_with('-')) refuse_command(words.front(), commands);
  }
  return nullptr;
}

void declare(CLI::App& parser, const Flag& flag) {
  const std::string names =
      flag.letter.empty() ? std::string(flag.name) : fmt::format("{},{}", flag.letter, flag.name);
  if (flag.value.empty()) {
    parser.add_flag(names);
  } else {
    parser.add_option(names)->take_all();
  }
}

/// In plainer words than CLI11's.
void check_presence_of_values(const Command& command, const Words& words) {
  for (const Flag& flag : command.flags) {
    const auto gives_value = [&](const std::string& word) {
      return word.starts_with(fmt::format("{}=", flag.name));
    };
    if (flag.value.empty() && any_of(words, gives_value))
      refuse(command, tr("{} takes no value", flag.name));
    if (words.empty() || flag.value.empty() || words.back().empty()) continue;
    if (words.back() != flag.name && words.back() != flag.letter) continue;
    refuse(command, tr("{0} needs a value: {0} {1}", words.back(), flag.value));
  }
}

void store(const Command& command, const Flag& flag, const Words& texts, Options& options) {
  if (flag.required && texts.empty()) {
    refuse(command, tr("{} needs {}", command.name, usage_of(flag)));
  }
  for (const std::string& text : texts) {
    try {
      flag.store(options, text);
    } catch (const std::invalid_argument& wanted) {
      refuse(command, tr("{} takes {}, not \"{}\"", flag.name, wanted.what(), text));
    }
  }
}

/// Throws `CLI::Success` for --help and --version.
Options parse_options(const Command& command, Words words) {
  check_presence_of_values(command, words);
  Options options;
  CLI::App parser;
  parser.allow_extras();
  parser.set_version_flag("--version", std::string(CAROM_VERSION));
  const CLI::Option* operand = command.operand.empty() ? nullptr : parser.add_option("operand");
  for (const Flag& flag : command.flags) declare(parser, flag);

  std::ranges::reverse(words);  // as CLI11 takes them
  parser.parse(words);
  Words extras = parser.remaining();
  std::erase(extras, "--");
  if (!extras.empty()) refuse_extra(command, extras);

  if (operand != nullptr && operand->count() > 0) {
    options.operand = operand->results().front();
  } else if (operand != nullptr && !command.operand.starts_with('[')) {
    refuse(command, tr("{} needs a {}", command.name, command.operand));
  }
  for (const Flag& flag : command.flags) {
    store(command, flag, parser.get_option(std::string(flag.name))->results(), options);
  }
  return options;
}

}  // namespace

std::optional<Request> parse_arguments(Words words, const std::vector<Command>& commands) {
  if (!words.empty() && words.front() == "help") words.front() = "--help";
  const Command* const named = take_command(words, commands);
  const Command& command = named != nullptr ? *named : commands.front();
  try {
    return Request{&command, parse_options(command, std::move(words))};
  } catch (const CLI::CallForVersion& version) {
    fmt::print("carom {}\n", version.what());
  } catch (const CLI::CallForHelp&) {
    named != nullptr ? print_help(command) : print_overview(commands);
  } catch (const CLI::ParseError& error) {
    refuse(command, tr("the options cannot be read: {}", error.what()));
  }
  return std::nullopt;
}

}  // namespace carom
