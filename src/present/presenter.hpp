#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "game/game.hpp"
#include "present/camera.hpp"
#include "present/draw_list.hpp"

namespace carom {

/// What can be plotted of the chosen ball.
enum class BallAxis : std::uint8_t { time, x, y, vx, vy };
inline constexpr std::array<std::string_view, 5> ball_axis_names{"t", "x", "y", "vx", "vy"};

struct PresenterOptions {
  Language language = Language::en;
  bool reduced_motion = false;  // no flash and no shake
  bool waits = true;            // to have looked ahead before it draws; if not, call `look_ahead`
  double least_text = 0;        // in the list's units: smaller writing is enlarged
  std::array<bool, overlay_count> overlays{};  // indexed by `Overlay`
  std::set<std::size_t> hidden_plots{};        // of the scene's own
  // The lab's.
  bool measures = false;    // a crowd too, though no plot needs it
  bool keeps_data = false;  // for ten minutes, and not only for as long as a plot shows it
  BallId chosen{};
  std::optional<std::pair<BallAxis, BallAxis>> ball_plot{};  // the one against the other
  std::optional<std::array<Vec2, 2>> ruler{};                // its ends, once it has been moved
  std::optional<Vec2> cursor{};                              // over a plot, in the list's units

  [[nodiscard]] bool shows(Overlay overlay) const {
    return overlays.at(static_cast<std::size_t>(overlay));
  }
};

/// What a switch for the overlay is called.
std::string overlay_name(Overlay overlay, Language language);
/// Its label, or else its name and number.
std::string ball_name(const Game& game, BallId ball, Language language);

/// Where the world lies in a draw list.
struct View {
  Rect frame;        // what the game covers; the rest of its area is letterbox
  Vec2 origin;       // where the world's (0, 0) is drawn
  double scale = 1;  // the list's units to one pixel of the world

  [[nodiscard]] Vec2 to_world(Vec2 point) const { return (point - origin) / scale; }
  [[nodiscard]] Vec2 from_world(Vec2 point) const { return origin + point * scale; }
};

/// A velocity arrow runs from a ball's centre to where the ball would be after so long.
inline constexpr double arrow_seconds = 0.25;

/// All that is seen of one game. It only reads the game, and its own time is the game's, so the
/// picture of an instant is the same at any frame rate.
class Presenter {
 public:
  /// The overlays start as the scene's.
  explicit Presenter(const Game& game, Language language = Language::en);
  Presenter(Presenter&& other) noexcept;
  Presenter& operator=(Presenter&& other) noexcept;
  ~Presenter();

  /// May be changed at any time.
  [[nodiscard]] PresenterOptions& options();
  [[nodiscard]] const PresenterOptions& options() const;

  /// Call after each tick. A game that has been stepped back loses the marks of its future; a
  /// call without a tick does nothing.
  void observe(const Game& game);
  /// Lets effects run on while the game stands still for good: call it once the game has ended.
  void linger(double seconds);
  /// Whether `linger` would still change the picture.
  [[nodiscard]] bool moving() const;

  /// Whether a scene with `reveal` has yet to be played ahead for its colours.
  [[nodiscard]] bool looking_ahead() const;
  /// Does a frame's worth of that.
  void look_ahead();

  /// As large as fits in `area`, with any plots beside it. The rest of `area` is left as it is.
  /// `between` runs from 0, a tick ago, to 1, now. The game must not change until the list has
  /// been drawn.
  void draw(DrawList& list, const Game& game, const Rect& area, double between = 1);
  [[nodiscard]] View view(const Game& game, const Rect& area) const;

  /// In the world.
  [[nodiscard]] std::array<Vec2, 2> ruler(const Game& game) const;
  /// What the lab has measured.
  [[nodiscard]] std::string csv(const Game& game) const;

  /// Veils the game and shows its last words on a dark card, which fades in over its `age` in
  /// seconds.
  void draw_end_card(DrawList& list, const Game& game, const Rect& area, double age = 1) const;

 private:
  struct Impl;

  /// Forgets every effect, for a new run or a new scene. The options stay.
  void reset(const Game& game);
  std::unique_ptr<Impl> impl_;
};

}  // namespace carom
