#pragma once

// A scene being played, on any host. It is given elapsed time and device events, and gives a
// picture, a `Screen` of controls for the host to show round it, sounds and a status. Sizes and
// places are in CSS-like pixels, not device pixels.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/game.hpp"
#include "lang/names.hpp"
#include "player/devices.hpp"
#include "player/result.hpp"
#include "player/screen.hpp"

namespace carom {

class DrawList;

/// Hosts give this much to the toolbar of `Chrome::full`, above the scene.
inline constexpr double toolbar_height = 48;

/// Which controls the player describes.
enum class Chrome : std::uint8_t {
  /// For banners and previews: no start screen, countdown or shortcut, and a game that ends starts
  /// again after a moment. The scene still takes its own input.
  none,
  screens,  ///< start, countdown, pause and end screens
  full,     ///< and a toolbar, the knobs and the lab
};

/// What the viewer prefers, whichever scene is playing.
struct Preferences {
  Language language = Language::en;
  bool muted = false;
  bool reduced_motion = false;  // no flash, shake or animated screen

  friend bool operator==(Preferences, Preferences) = default;
};

/// What a viewer would be sorry to lose. A host may store it, and give it to a later player.
struct Kept {
  std::optional<TypedNames> names{};
  std::optional<Result> result{};

  friend bool operator==(const Kept&, const Kept&) = default;
};

struct PlayerOptions {
  Vec2 size{1280, 720};  // of the scene's area
  Chrome chrome = Chrome::full;
  Preferences preferences{};
  std::optional<std::uint64_t> seed{};  // absent: the scene's, or a fresh one for each game
  std::uint64_t entropy = 0;            // fresh seeds are drawn from it
  bool autoplay = false;
  int threads = 0;
  std::vector<std::string> settings{};  // that the scene was loaded with, for the recording
  std::optional<Recording> replay{};    // played instead of the devices
  std::string replayed_text{};          // of the scene, to tell why a replay parts from it
  Kept kept{};
  bool touch = false;         // the viewer is likely to use a finger, until another device is used
  bool start_paused = false;  // shows the first frame and a button to play
  bool offers_menu = false;   // shows buttons that raise `PlayerRequest::Kind::menu`
  bool offers_full_screen = false;  // likewise `full_screen`
  bool offers_link = false;         // likewise `link`
  /// Steady seconds. With it, `advance` stops ticking once a frame's time is spent, so that a heavy
  /// scene slows down and the host stays responsive.
  std::function<double()> clock{};
};

enum class Phase : std::uint8_t { start, countdown, playing, paused, ended };

/// What a host announces. Compare it with the last one to raise events.
struct Status {
  Phase phase = Phase::start;
  Outcome outcome = Outcome::none;
  std::optional<double> score;  // the variable `score`, if the scene has one
  std::optional<double> best;   // with the choices as they are now
  /// Tells that best from the scene's others: empty, or as in "/least/hard". When it changes, the
  /// host gives what it has stored to `Player::offer_merit`.
  std::string best_key;
  /// The best, negated if less is better. It rises with a fair game, and the host stores it then.
  std::optional<double> merit;
  std::string title;
  /// The screen in words: the intro, the countdown's number, "Paused", or the last words.
  std::string message;
  std::vector<std::string> limits;  // a sentence for each that the run was held at
  std::uint64_t seed = 0;           // of this game
  /// A player is steering or dragging in the scene, so touches should not scroll the page.
  bool wants_touch = false;

  friend bool operator==(const Status&, const Status&) = default;
};

/// Something that only the host can do.
struct PlayerRequest {
  enum class Kind : std::uint8_t {
    menu,
    full_screen,
    copy,  ///< `text`, to the clipboard
    save,  ///< `text`, as a file called `name`
    link,  ///< one that repeats `Kept::result`
  };

  Kind kind = Kind::menu;
  std::string text{};
  std::string name{};

  friend bool operator==(const PlayerRequest&, const PlayerRequest&) = default;
};

/// For a live `Mixer`: `hush()` if `hush` is set, then `hear(cues, width)`. No cues while muted.
struct Sounds {
  std::vector<Cue> cues;
  double width = 1;
  bool hush = false;
};

class Player {
 public:
  /// Throws `BadInput` if the scene's things cannot be laid.
  Player(std::shared_ptr<const Scene> scene, PlayerOptions options);
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  ~Player();

  // A frame: `advance`, then `draw` if `needs_drawing`, then `take_sounds` and `take_requests`.

  /// `seconds` since the last call. What is past a quarter of a second is dropped.
  void advance(double seconds);
  /// Whether time changes anything. If not, the host may sleep until its next event, and should
  /// then give `advance` no time for the sleep.
  [[nodiscard]] bool animating() const;
  [[nodiscard]] bool needs_drawing() const;
  /// From (0, 0) to its size, in the list's current units. The letterbox is left as it is.
  void draw(DrawList& list);
  Sounds take_sounds();
  std::vector<PlayerRequest> take_requests();
  [[nodiscard]] Status status() const;
  /// It lasts until the player is next changed.
  [[nodiscard]] const Screen& screen() const;
  [[nodiscard]] Kept kept() const;
  /// Where a point of the world is drawn.
  [[nodiscard]] Vec2 from_world(Vec2 point) const;

  // Devices. Those that return a bool say whether the event was used; the host may have the rest.

  /// Of the scene's area. A world that follows the window waits while a panel takes part of that.
  void resize(Vec2 size);
  bool key(const KeyEvent& event);
  bool pointer(const PointerEvent& event);
  /// `index` is below `gamepad_count`. Call it on each change, or on each frame.
  void gamepad(std::size_t index, const Gamepad& state);
  /// The viewer has worked one of the screen's widgets.
  void change(const WidgetChange& change);
  /// The host has put its own focus there, or with 0 on the scene; `by_keys` unless a pointer did.
  void set_focus(WidgetId id, bool by_keys);
  /// Releases every key and pointer, and pauses a game; a toy plays on.
  void lose_focus();

  // Commands.

  /// Starts from the start screen, resumes from a pause, or plays again after the end.
  void play();
  void pause();
  /// A new game, which keeps the knobs as the viewer has set them.
  void restart();
  /// Plays an edited scene, with the same seed and panels, and no start screen once that has been
  /// passed, unless its words are new. Throws `BadInput`, and then the old scene plays on.
  void load(std::shared_ptr<const Scene> scene);
  /// `index` is in `Scene::knobs`.
  void set_knob(std::size_t index, const KnobValue& value);
  /// After the end, as the next game will have it.
  [[nodiscard]] KnobValue knob(std::size_t index) const;
  void offer_merit(const std::string& best_key, std::optional<double> merit);
  void set_lab(bool open);
  /// The viewer may change `muted` from the toolbar.
  [[nodiscard]] Preferences preferences() const;
  void set_preferences(Preferences preferences);
  /// A message over the scene, such as an error in its file, until it is replaced. Empty for none.
  void set_notice(std::string text);

  [[nodiscard]] const Game& game() const;
  /// This game so far. `format_recording` makes it a file that repeats it exactly.
  [[nodiscard]] Recording recording() const;
  /// The game that the last restart left, once, if it had begun.
  std::optional<Recording> take_abandoned_recording();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace carom
