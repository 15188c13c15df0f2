#include "window/sdl_devices.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>

#include "base/lists.hpp"

namespace carom {
namespace {

constexpr double wheel_notch = 64;  // px
constexpr std::int64_t mouse_id = -1;
constexpr double awake_seconds = 120;  // after the last use of a gamepad
constexpr int stick_noise = 8000;      // of 32767: a resting stick may wander so far

/// By scancode, which is a key's place whatever the layout or the input method.
std::optional<Keycap> keycap_of(SDL_Scancode code) {
  if (code >= SDL_SCANCODE_A && code <= SDL_SCANCODE_Z) {
    return letter_keycap(static_cast<char>('a' + (code - SDL_SCANCODE_A)));
  }
  static constexpr std::array<std::pair<SDL_Scancode, Keycap>, 15> keys{{
      {SDL_SCANCODE_LEFT, Keycap::left},
      {SDL_SCANCODE_RIGHT, Keycap::right},
      {SDL_SCANCODE_UP, Keycap::up},
      {SDL_SCANCODE_DOWN, Keycap::down},
      {SDL_SCANCODE_SPACE, Keycap::space},
      {SDL_SCANCODE_RETURN, Keycap::enter},
      {SDL_SCANCODE_KP_ENTER, Keycap::enter},
      {SDL_SCANCODE_ESCAPE, Keycap::escape},
      {SDL_SCANCODE_TAB, Keycap::tab},
      {SDL_SCANCODE_BACKSPACE, Keycap::backspace},
      {SDL_SCANCODE_COMMA, Keycap::comma},
      {SDL_SCANCODE_PERIOD, Keycap::period},
      {SDL_SCANCODE_MINUS, Keycap::minus},
      {SDL_SCANCODE_EQUALS, Keycap::equal},
      {SDL_SCANCODE_F11, Keycap::f11},
  }};
  const auto* found = first_where(keys, [&](const auto& key) { return key.first == code; });
  return found == nullptr ? std::nullopt : std::optional(found->second);
}

std::optional<EditEvent> edit_of(const SDL_Keysym& key) {
  using Kind = EditEvent::Kind;
  struct Binding {
    SDL_Keycode code;
    std::optional<Kind> alone;
    Kind with_control;
  };
  static constexpr std::array<Binding, 13> bindings{{
      {SDLK_LEFT, Kind::left, Kind::word_left},
      {SDLK_RIGHT, Kind::right, Kind::word_right},
      {SDLK_UP, Kind::up, Kind::up},
      {SDLK_DOWN, Kind::down, Kind::down},
      {SDLK_HOME, Kind::line_start, Kind::text_start},
      {SDLK_END, Kind::line_end, Kind::text_end},
      {SDLK_BACKSPACE, Kind::backspace, Kind::backspace},
      {SDLK_DELETE, Kind::erase, Kind::erase},
      {SDLK_z, std::nullopt, Kind::undo},
      {SDLK_y, std::nullopt, Kind::redo},
      {SDLK_a, std::nullopt, Kind::select_all},
      {SDLK_c, std::nullopt, Kind::copy},
      {SDLK_x, std::nullopt, Kind::cut},
  }};
  const bool shift = (key.mod & KMOD_SHIFT) != 0;
  for (const Binding& binding : bindings) {
    const auto kind =
        (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0 ? binding.with_control : binding.alone;
    if (binding.code != key.sym || !kind) continue;
    return EditEvent{*kind == Kind::undo && shift ? Kind::redo : *kind, shift};
  }
  return std::nullopt;
}

void deliver_key(const SDL_KeyboardEvent& event, Page& page) {
  const bool down = event.type == SDL_KEYDOWN;
  const Uint16 held = event.keysym.mod;
  if (down && (held & (KMOD_CTRL | KMOD_GUI)) != 0 && event.keysym.sym == SDLK_v) {
    char* pasted = SDL_GetClipboardText();
    const std::string text = pasted;
    SDL_free(pasted);
    if (!text.empty()) page.type(text, false);
  }
  if (const auto edit = down ? edit_of(event.keysym) : std::nullopt) page.edit(*edit);
  const std::optional<Keycap> key = keycap_of(event.keysym.scancode);
  if (!key || (down && (held & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) != 0)) return;
  page.key(
      {.key = *key, .down = down, .repeat = event.repeat != 0, .shift = (held & KMOD_SHIFT) != 0});
}

}  // namespace

SdlDevices::SdlDevices(double zoom) : zoom_(zoom) {
  // If this fails there are no gamepads. Those present are announced as events.
  SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

SdlDevices::~SdlDevices() {
  for (SDL_GameController* pad : pads_) {
    if (pad != nullptr) SDL_GameControllerClose(pad);
  }
}

void SdlDevices::wait(double seconds) const {
  // While a joystick is plugged in, SDL's own wait wakes a thousand times a second.
  if (SDL_NumJoysticks() > 0) {
    SDL_Delay(static_cast<Uint32>(std::min(seconds, 0.016) * 1000));
  } else {
    SDL_WaitEventTimeout(nullptr, static_cast<int>(seconds * 1000));
  }
}

void SdlDevices::hold_off_screen_saver(double seconds) {
  if (std::exchange(gamepad_used_, false)) awake_until_ = seconds + awake_seconds;
  if (seconds < awake_until_) {
    SDL_DisableScreenSaver();
  } else {
    SDL_EnableScreenSaver();
  }
}

void SdlDevices::deliver(const SDL_Event& event, Page& page, Vec2 page_size) {
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      return deliver_key(event.key, page);
    case SDL_TEXTINPUT:
      return page.type(event.text.text, false);
    case SDL_TEXTEDITING:
      return page.type(event.edit.text, true);
    case SDL_DROPFILE:
      page.drop(event.drop.file);
      [[fallthrough]];
    case SDL_DROPTEXT:
      return SDL_free(event.drop.file);
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: {
      // A touchpad's fingers are not places on the screen.
      if (SDL_GetTouchDeviceType(event.tfinger.touchId) > SDL_TOUCH_DEVICE_DIRECT) return;
      const auto edge =
          event.type == SDL_FINGERUP ? PointerEvent::Kind::up : PointerEvent::Kind::down;
      return page.pointer({.kind = event.type == SDL_FINGERMOTION ? PointerEvent::Kind::move : edge,
                           .at = {event.tfinger.x * page_size.x, event.tfinger.y * page_size.y},
                           .id = event.tfinger.fingerId,
                           .touch = true});
    }
    default:
      deliver_mouse(event, page);
      deliver_gamepad(event, page);
  }
}

void SdlDevices::deliver_mouse(const SDL_Event& event, Page& page) {
  const bool button = (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) &&
                      event.button.button == SDL_BUTTON_LEFT;
  if (button) {
    mouse_ = {event.button.x / zoom_, event.button.y / zoom_};
    const bool down = event.type == SDL_MOUSEBUTTONDOWN;
    page.pointer({down ? PointerEvent::Kind::down : PointerEvent::Kind::up, mouse_, mouse_id});
  } else if (event.type == SDL_MOUSEMOTION) {
    const Vec2 before = std::exchange(mouse_, {event.motion.x / zoom_, event.motion.y / zoom_});
    // A window that opens under a resting mouse is told of a move, which must not choose or steer.
    if (std::exchange(mouse_seen_, true) && mouse_ != before)
      page.pointer({PointerEvent::Kind::move, mouse_, mouse_id});
  } else if (event.type == SDL_MOUSEWHEEL) {
    page.wheel(mouse_, -event.wheel.preciseY * wheel_notch);
  } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE &&
             SDL_GetMouseState(nullptr, nullptr) == 0) {
    page.pointer({PointerEvent::Kind::cancel, mouse_, mouse_id});
  }
}

void SdlDevices::open_gamepads() {
  for (int device = 0; device < SDL_NumJoysticks(); ++device) {
    auto* const vacant = std::find(pads_.begin(), pads_.end(), nullptr);
    if (vacant == pads_.end()) return;
    const bool open =
        SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device)) != nullptr;
    if (!open && SDL_IsGameController(device) == SDL_TRUE) *vacant = SDL_GameControllerOpen(device);
  }
}

void SdlDevices::deliver_gamepad(const SDL_Event& event, Page& page) {
  if (event.type == SDL_CONTROLLERDEVICEADDED) return open_gamepads();
  const bool button =
      event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP;
  const bool removed = event.type == SDL_CONTROLLERDEVICEREMOVED;
  if (!button && !removed && event.type != SDL_CONTROLLERAXISMOTION) return;
  // `which` lies at the same place in all three kinds of event.
  SDL_GameController* pad = SDL_GameControllerFromInstanceID(event.cdevice.which);
  const auto index = place_in(pads_, pad);
  if (pad == nullptr || index == pads_.size()) return;
  if (button || (!removed && std::abs(event.caxis.value) > stick_noise)) gamepad_used_ = true;

  // From the events and not the present state, so that a tap within one frame is not lost.
  auto& buttons = buttons_.at(index);
  Vec2& stick = sticks_.at(index);
  if (removed) {
    SDL_GameControllerClose(pad);
    pads_.at(index) = nullptr;
    buttons = {};
    stick = {};
    open_gamepads();
  } else if (button && event.cbutton.button < buttons.size()) {
    buttons.at(event.cbutton.button) = event.type == SDL_CONTROLLERBUTTONDOWN;
  } else if (!button && event.caxis.axis <= SDL_CONTROLLER_AXIS_LEFTY) {
    (event.caxis.axis == SDL_CONTROLLER_AXIS_LEFTX ? stick.x : stick.y) =
        event.caxis.value / 32768.0;
  }
  const auto lean = [&](std::size_t less, std::size_t more, double axis) {
    return buttons.at(less) == buttons.at(more) ? axis : (buttons.at(more) ? 1.0 : -1.0);
  };
  page.gamepad(
      index,
      {.stick = {lean(SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, stick.x),
                 lean(SDL_CONTROLLER_BUTTON_DPAD_UP, SDL_CONTROLLER_BUTTON_DPAD_DOWN, stick.y)},
       .a = buttons[SDL_CONTROLLER_BUTTON_A],
       .b = buttons[SDL_CONTROLLER_BUTTON_B],
       .x = buttons[SDL_CONTROLLER_BUTTON_X],
       .y = buttons[SDL_CONTROLLER_BUTTON_Y],
       .start = buttons[SDL_CONTROLLER_BUTTON_START]});
}

}  // namespace carom
