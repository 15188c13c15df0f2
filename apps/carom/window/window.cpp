#include "window/window.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <chrono>
#include <cstdlib>
#include <random>
#include <thread>
#include <utility>

#include "media/interrupt.hpp"
#include "player/theme.hpp"
#include "scene/messages.hpp"
#include "window/menu.hpp"
#include "window/scene_page.hpp"
#include "window/sdl_devices.hpp"
#include "window/sdl_window.hpp"

namespace carom {
namespace {

constexpr Vec2 usual_size{1280, 720 + toolbar_height};
// Seconds.
constexpr double longest_sleep = 0.15;  // signals and saved files are noticed at least this often
constexpr double notice_stays = 15;

/// The platform's place for a program's data, or nothing if it cannot be made.
std::string data_folder() {
  // By the XDG specification an empty value counts as none, but SDL takes it for a folder.
  const char* const chosen = std::getenv("XDG_DATA_HOME");
  if (chosen != nullptr && *chosen == '\0') unsetenv("XDG_DATA_HOME");
  const std::unique_ptr<char, void (*)(void*)> path(SDL_GetPrefPath(nullptr, "carom"), SDL_free);
  return path ? path.get() : "";
}

/// A replay of a world that follows the window is shown at the size that it was played at.
Vec2 first_size(const WindowOptions& options, const std::optional<OpenedScene>& first) {
  if (!first || first->scene->world.size || !options.replay || !options.replay->window) {
    return usual_size;
  }
  return *options.replay->window + Vec2{0, toolbar_height};
}

bool asks_to_quit(const SDL_Event& event) {
  return event.type == SDL_QUIT ||
         (event.type == SDL_KEYDOWN && (event.key.keysym.mod & KMOD_CTRL) != 0 &&
          event.key.keysym.sym == SDLK_q);
}

/// The window's life: it passes events and time to a page, and does what the page asks.
class Application {
 public:
  Application(const WindowOptions& options, std::optional<OpenedScene> first)
      : options_(options),
        recorder_(options.record_path),
        window_(first_size(options, first)),
        devices_(window_.zoom()),
        store_(data_folder()),
        preferences_{.language = options.language.value_or(
                         store_.settings().language.value_or(options.locale_language)),
                     .muted = options.mute || store_.settings().muted.value_or(false),
                     .reduced_motion = store_.settings().reduced_motion.value_or(false)},
        menu_(store_, preferences_) {
    set_message_language(preferences_.language);
    if (options.full_screen) window_.set_full(true);
    if (first) play(std::move(*first), true);
  }

  void run() {
    double last = now();
    while (!is_interrupted() && !quit_) {
      // Time passes only for what was already moving, so a long sleep is not played out.
      const bool moving = page().animating() && !window_.minimised();
      if (!moving && !must_draw()) devices_.wait(longest_sleep);
      const double began = now();
      take_events();
      devices_.hold_off_screen_saver(began);
      page().resize(window_.size(), window_.full());
      page().advance(moving ? began - last : 0);
      last = began;
      grant_requests();
      if (must_draw()) draw();
      if (moving) keep_pace(began);
    }
    if (scene_) scene_->close();
  }

 private:
  Page& page() { return scene_ ? static_cast<Page&>(*scene_) : menu_; }
  bool must_draw() { return (exposed_ || page().needs_drawing()) && !window_.minimised(); }

  void draw() {
    // Mesa learns of a new size only as it swaps, so a still picture would stay cut to the old one.
    exposed_ = std::exchange(drawn_size_, window_.size()) != window_.size();
    page().draw(window_.begin(theme::backdrop));
    window_.finish();
  }

  /// Where the swap does not wait for the display, this does.
  void keep_pace(double frame_began) const {
    const double spent = now() - frame_began;
    const double frame = window_.refresh_seconds();
    if (spent < 0.6 * frame)
      std::this_thread::sleep_for(std::chrono::duration<double>(0.9 * frame - spent));
  }

  void take_events() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      quit_ = quit_ || asks_to_quit(event);
      if (event.type == SDL_WINDOWEVENT) {
        exposed_ = true;
        if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) page().set_focus(false);
        if (event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED) {
          store_.refresh();
          page().set_focus(true);
        }
      }
      devices_.deliver(event, page(), window_.size());
      // At once, so that the next key goes to the page that this one opened.
      if (event.type != SDL_MOUSEMOTION && event.type != SDL_FINGERMOTION) grant_requests();
    }
  }

  /// `--set` and a replay belong to the scene that was `named` on the command line.
  void play(OpenedScene opened, bool named) {
    std::random_device device;
    PlayerOptions options{.size = window_.size(),
                          .preferences = preferences_,
                          .seed = options_.seed,
                          .entropy = device(),
                          .autoplay = options_.autoplay,
                          .threads = options_.threads,
                          .offers_menu = opened.source.builtin,
                          .offers_full_screen = true,
                          .clock = now};
    if (named) {
      options.settings = options_.settings;
      options.replay = options_.replay;
      options.replayed_text = opened.source.text;
    }
    scene_name_ = opened.source.name;
    store_.refresh();
    scene_ = std::make_unique<ScenePage>(std::move(opened), options, store_, recorder_, speaker_);
  }

  void grant_requests() {
    const Page::Requests requests = page().take_requests();
    keep(requests.preferences);
    window_.set_title(requests.title);
    window_.set_hand(requests.hand);
    window_.set_text_field(requests.text_field);
    if (!requests.copied.empty()) SDL_SetClipboardText(requests.copied.c_str());
    if (!requests.message.empty()) show(requests.message);
    if (requests.toggle_full_screen) window_.set_full(!window_.full());
    if (requests.scene) play(OpenedScene(open_scene(*requests.scene), {}), false);
    if (requests.menu) {
      scene_->close();
      scene_.reset();
      store_.refresh();
      menu_.resize(window_.size(), window_.full());
      menu_.show(scene_name_, preferences_);
    }
    if (requests.scene || requests.menu) devices_.forget_buttons();
    show_messages();
  }

  /// Only what has changed is saved: a flag is for one run, and another window has its own changes.
  void keep(Preferences next) {
    if (next == preferences_) return;
    Settings changes;
    if (next.language != preferences_.language) changes.language = next.language;
    if (next.muted != preferences_.muted) changes.muted = next.muted;
    if (next.reduced_motion != preferences_.reduced_motion) {
      changes.reduced_motion = next.reduced_motion;
    }
    preferences_ = next;
    set_message_language(next.language);
    store_.change(changes);
  }

  void show(const std::string& message) {
    page().set_notice(message);
    notice_ends_ = now() + notice_stays;
  }

  void show_messages() {
    const std::string message = store_.take_message(preferences_.language);
    if (!message.empty() && std::exchange(last_message_, message) != message) {
      fmt::print(stderr, "{}\n", message);
      show(message);
    } else if (notice_ends_ && now() > *notice_ends_) {
      notice_ends_.reset();
      menu_.set_notice({});
      page().set_notice({});
    }
  }

  const WindowOptions& options_;
  Recorder recorder_;
  SdlWindow window_;
  SdlDevices devices_;
  Speaker speaker_;
  Store store_;
  Preferences preferences_;
  Menu menu_;
  std::unique_ptr<ScenePage> scene_;
  std::string scene_name_;
  std::string last_message_;
  std::optional<double> notice_ends_;
  bool exposed_ = true;
  Vec2 drawn_size_;
  bool quit_ = false;
};

}  // namespace

double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void run_window(const WindowOptions& options) {
  std::optional<OpenedScene> first;
  if (options.scene) {
    first.emplace(*options.scene, options.settings);
    // Things that cannot be laid are an error in the scene too, and need no display to be told.
    const Game trial(first->scene, {.seed = options.seed.value_or(1), .threads = 1});
  }
  defer_interrupts();  // a signal closes the window in the usual way, which saves the recording
  Application(options, std::move(first)).run();
}

}  // namespace carom
