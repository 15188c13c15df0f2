#pragma once

#include <array>
#include <memory>

#include "game/game.hpp"
#include "present/draw_list.hpp"

namespace carom {

struct PresenterOptions {
  Language language = Language::en;
  bool reduced_motion = false;                 // no flash and no shake
  bool hud = true;                             // the hud and the captions
  std::array<bool, overlay_count> overlays{};  // indexed by `Overlay`
};

/// The overlays that a scene starts with.
std::array<bool, overlay_count> overlays_of(const Scene& scene);
/// What a switch for the overlay is called.
std::string_view overlay_name(Overlay overlay, Language language);
/// The pixels that a game shows at once: its camera's or its world's.
Vec2 natural_size(const Game& game);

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

struct EndCard {
  double age = 1;     // seconds since it came up: it fades in
  double footer = 0;  // the height to keep free at its foot, for buttons
};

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

  /// Call after each tick. A game that has been stepped back loses the marks of its future; a
  /// call without a tick does nothing.
  void observe(const Game& game);
  /// Forgets every effect, for a new run or a new scene. The options stay.
  void reset(const Game& game);
  /// Lets effects run on while the game stands still for good: call it once the game has ended.
  void linger(double seconds);
  /// Whether `linger` would still change the picture.
  [[nodiscard]] bool moving() const;

  /// As large as fits in `area`, with any plots beside it. The rest of `area` is left as it is.
  /// `between` runs from 0, a tick ago, to 1, now. The game must not change until the list has
  /// been drawn.
  void draw(DrawList& list, const Game& game, const Rect& area, double between = 1);
  [[nodiscard]] View view(const Game& game, const Rect& area) const;

  /// Veils the game and shows its last words on a dark card. Returns the card's footer.
  Rect draw_end_card(DrawList& list, const Game& game, const Rect& area,
                     const EndCard& card = {}) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace carom
