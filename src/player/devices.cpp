#include "player/devices.hpp"

#include <array>
#include <utility>

#include "scene/strings.hpp"

namespace carom {

std::optional<Keycap> keycap_named(std::string_view code) {
  if (code.size() == 4 && code.starts_with("Key") && code[3] >= 'A' && code[3] <= 'Z') {
    return letter_keycap(to_lower(code[3]));
  }
  static constexpr std::array<std::pair<std::string_view, Keycap>, 15> named{{
      {"ArrowLeft", Keycap::left},
      {"ArrowRight", Keycap::right},
      {"ArrowUp", Keycap::up},
      {"ArrowDown", Keycap::down},
      {"Space", Keycap::space},
      {"Enter", Keycap::enter},
      {"NumpadEnter", Keycap::enter},
      {"Escape", Keycap::escape},
      {"Tab", Keycap::tab},
      {"Backspace", Keycap::backspace},
      {"Comma", Keycap::comma},
      {"Period", Keycap::period},
      {"Minus", Keycap::minus},
      {"Equal", Keycap::equal},
      {"F11", Keycap::f11},
  }};
  for (const auto& [name, keycap] : named) {
    if (name == code) return keycap;
  }
  return std::nullopt;
}

}  // namespace carom
