#pragma once

#include <array>
#include <optional>

#include "player/devices.hpp"

namespace carom {

/// A gamepad in a menu: its stick is the arrow keys, which repeat while it is held.
class PadKeys {
 public:
  /// What has been pressed since the last state.
  struct Presses {
    std::optional<Keycap> arrow;
    bool a = false;
    bool b = false;
    bool x = false;
    bool y = false;
    bool start = false;
  };

  Presses take(std::size_t index, const Gamepad& state);
  /// The arrow that repeats after so many more seconds, if one does.
  std::optional<Keycap> advance(double seconds);
  [[nodiscard]] bool repeating() const { return repeating_.has_value(); }
  void stop_repeating() { repeating_.reset(); }

 private:
  std::array<Gamepad, gamepad_count> last_{};
  std::array<std::optional<Keycap>, gamepad_count> arrows_{};
  std::optional<Keycap> repeating_;
  double until_repeat_ = 0;  // seconds
};

}  // namespace carom
