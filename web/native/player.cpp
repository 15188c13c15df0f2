// The calls that work an element's `Player`, and that tell how things stand with it.

#include "lang/lang.hpp"
#include "stage.hpp"

namespace carom::web {

CAROM_WORDS(Phase, Phase, start, countdown, playing, paused, ended);
CAROM_WORDS(Outcome, Outcome, none, win, lose);
CAROM_RECORD(Status, phase, outcome, score, best, best_key, merit, title, message, limits, seed,
             wants_touch);
CAROM_WORDS(Icon, Icon, none, back, play, pause, restart, step_back, step_forward, rewind,
            fast_forward, knobs, lab, sound, muted, full_screen);
CAROM_WORDS(WidgetKind, Widget::Kind, primary, button, tool, tab, toggle, slider, number, choice,
            field, title, heading, paragraph, highlight, note, problem, reading, names, ranking);
CAROM_RECORD(Widget, id, kind, label, icon, value, low, high, step, text, items, track, disabled);
CAROM_RECORD(WidgetChange, id, value, text);
CAROM_WORDS(Card, Card, none, poster, start, pause, end, result);
CAROM_RECORD(Screen, has_toolbar, title, remark, about, tools, held_buttons, held_buttons_below,
             card, card_body, card_buttons, knobs, lab, badge, notice, notice_is_error, focus);
CAROM_WORDS(RequestKind, PlayerRequest::Kind, menu, full_screen, copy, save, link);
CAROM_RECORD(PlayerRequest, kind, text, name);
CAROM_RECORD(Gamepad, stick, a, b, x, y, start);
CAROM_WORDS(PointerKind, PointerEvent::Kind, move, down, up, cancel);
CAROM_RECORD(PointerEvent, kind, at, id, touch);

struct KeyStroke {
  std::string code;  // as in `KeyboardEvent`
  bool down = true;
  bool repeat = false;
  bool shift = false;
};
CAROM_RECORD(KeyStroke, code, down, repeat, shift);

struct KnobInfo {
  std::string path;  // as the scene writes it, such as "ball.count"
  std::string label;
  Knob::Kind kind = Knob::Kind::slider;
  /// A slider's number, a colour, a choice by name, or a list of labels.
  std::variant<double, Color, std::string, std::vector<std::string>> value;
  std::optional<double> min;
  std::optional<double> max;
  std::optional<bool> whole;
  std::optional<std::vector<std::string>> choices;
};
CAROM_WORDS(KnobKind, Knob::Kind, slider, color, choice, words);
CAROM_RECORD(KnobInfo, path, label, kind, value, min, max, whole, choices);

/// What is optional comes only when it has changed.
struct News {
  double time = 0;
  bool muted = false;
  bool busy = false;  // another frame would change something
  std::vector<PlayerRequest> requests;
  std::optional<Status> status;
  std::optional<std::vector<KnobInfo>> knobs;
  std::optional<Screen> screen;
  std::optional<Kept> kept;
};
CAROM_RECORD(News, time, muted, busy, requests, status, knobs, screen, kept);

namespace {

KnobInfo knob_info(const Player& player, std::size_t index) {
  const Game& game = player.game();
  const Language language = player.preferences().language;
  const Knob& knob = game.scene().knobs[index];
  KnobInfo info{.path = knob.path, .label = game.words(knob.label, language), .kind = knob.kind};
  const KnobValue value = player.knob(index);
  std::visit([&](const auto& held) { info.value = held; }, value);
  if (knob.kind == Knob::Kind::slider) {
    info.min = knob.range.low;
    info.max = knob.range.high;
    info.whole = knob.whole;
  } else if (knob.kind == Knob::Kind::choice) {
    info.choices = knob.choice_words;
    const double place = std::get<double>(value);
    if (place >= 1 && place <= static_cast<double>(knob.choices.size())) {
      info.value = knob.choice_words[static_cast<std::size_t>(place) - 1];
    }
  }
  return info;
}

News poll(Stage& stage) {
  Player& player = stage.playing();
  const Game& game = player.game();
  const bool sounding = stage.mixer && !stage.mixer->silent();
  News news{.time = game.time(),
            .muted = player.preferences().muted,
            .busy = player.animating() || player.needs_drawing() || sounding,
            .requests = player.take_requests()};
  if (Status status = player.status(); status != stage.status) news.status = stage.status = status;
  if (player.screen() != stage.screen) news.screen = stage.screen = player.screen();
  if (Kept kept = player.kept(); kept != stage.kept) news.kept = stage.kept = kept;

  std::vector<KnobValue> knobs(game.scene().knobs.size());
  for (std::size_t index = 0; index < knobs.size(); ++index) knobs[index] = player.knob(index);
  if (knobs != stage.knobs) {
    stage.knobs = std::move(knobs);
    std::vector<KnobInfo>& infos = news.knobs.emplace();
    for (std::size_t index = 0; index < stage.knobs.size(); ++index) {
      infos.push_back(knob_info(player, index));
    }
  }
  return news;
}

bool strike_key(Player& player, const KeyStroke& stroke) {
  const std::optional<Keycap> key = keycap_named(stroke.code);
  return key && player.key({*key, stroke.down, stroke.repeat, stroke.shift});
}

void set_knob(Player& player, std::size_t index, const std::string& value) {
  set_message_language(player.preferences().language);
  player.set_knob(index, parse_knob_value(value, player.game().scene().knobs.at(index)));
}

void prefer(Stage& stage, Preferences preferences) {
  stage.playing().set_preferences(preferences);
  stage.knobs.clear();  // their labels follow the language
}

const Calls player_calls{
    {"advance", &Player::advance},
    {"poll", poll},
    {"key", strike_key},
    {"pointer", &Player::pointer},
    {"gamepad", &Player::gamepad},
    {"change", &Player::change},
    {"setFocus", &Player::set_focus},
    {"loseFocus", &Player::lose_focus},
    {"resize", &Player::resize},
    {"play", &Player::play},
    {"pause", &Player::pause},
    {"restart", &Player::restart},
    {"setKnob", set_knob},
    {"offerMerit", &Player::offer_merit},
    {"setLab", &Player::set_lab},
    {"prefer", prefer},
};

}  // namespace
}  // namespace carom::web
