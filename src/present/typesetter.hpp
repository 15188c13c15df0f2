#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "present/draw_list.hpp"

namespace carom {

struct TextLine {
  std::string words;
  double ems = 0;  // its width
};

/// Breaks text into lines, and remembers those of the texts that it has seen lately.
class Typesetter {
 public:
  explicit Typesetter(Rasteriser& rasteriser) : rasteriser_(rasteriser) {}

  /// They last until the next call.
  const std::vector<TextLine>& lines(std::string_view words, const TextStyle& style);

 private:
  using Cache = std::map<std::uint64_t, std::vector<TextLine>>;

  Rasteriser& rasteriser_;
  Cache recent_;
  Cache older_;
};

}  // namespace carom
