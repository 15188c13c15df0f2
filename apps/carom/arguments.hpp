#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command.hpp"

namespace carom {

struct Request {
  const Command* command = nullptr;
  Options options;
};

/// Reads the words after the program's name. With no command among them, it is the first of
/// `commands`. Gives nothing if it has printed the help or the version; throws `Refusal`.
std::optional<Request> parse_arguments(std::vector<std::string> words,
                                       const std::vector<Command>& commands);

}  // namespace carom
