#include "player/knob_editor.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/lists.hpp"
#include "present/axis.hpp"
#include "scene/color.hpp"
#include "scene/messages.hpp"
#include "scene/units.hpp"

namespace carom {
namespace {

constexpr std::size_t parts = 3;  // widgets to a knob at most: those of a colour
constexpr std::array<double, parts> tint_scales{360, 100, 100};
constexpr int track_colors = 49;
/// So few that even a phone's slider has two pixels for each, and no round value is skipped.
constexpr double most_slider_steps = 100;

Color color_of(const std::array<double, 3>& tint) {
  return from_hsl(tint[0] * 360, tint[1], tint[2]);
}

template <typename Value>
Value value_of(const Session& session, std::size_t knob) {
  const KnobValue value = session.knob(knob);
  const Value* held = std::get_if<Value>(&value);
  return held != nullptr ? *held : Value{};
}

/// Knobs speak in the scene's pixels unless it has a metre.
Unit knob_unit(const Knob& knob, const Scene& scene) {
  return scene.metre ? unit_of(dimension_of(knob), scene) : Unit{};
}

}  // namespace

KnobEditor::Tint KnobEditor::tint_of(Color color) const {
  if (picked_ && color_of(*picked_) == color) return *picked_;
  const auto [hue, saturation, lightness] = to_hsl(color);
  return {hue / 360, saturation, lightness};
}

void KnobEditor::add_color(Widgets& widgets, const Widget& first, Color color,
                           Language language) const {
  const Tint tint = tint_of(color);
  const std::array labels{first.label, tr(language, "Saturation"), tr(language, "Lightness")};
  for (std::size_t part = 0; part < parts; ++part) {
    Widget strip{.id = first.id + static_cast<WidgetId>(part),
                 .kind = Widget::Kind::slider,
                 .label = labels.at(part),
                 .value = std::round(tint.at(part) * tint_scales.at(part)),
                 .high = tint_scales.at(part),
                 .step = part == 0 ? 5. : 2.,
                 .text = part == 0 ? "°" : "%"};
    Tint along = part == 0 ? Tint{0, 0.85, 0.55} : tint;
    for (int i = 0; i < track_colors; ++i) {
      along.at(part) = i / (track_colors - 1.0);
      strip.track.push_back(color_of(along));
    }
    widgets.push_back(std::move(strip));
  }
}

void KnobEditor::add_list(Widgets& widgets, Widget field, const Session& session, std::size_t knob,
                          Language language) const {
  const auto found = lists_.find(knob);
  const List* list = found != lists_.end() ? &found->second : nullptr;
  const std::vector<std::string> names = list != nullptr
                                             ? list->readings[list->typed.reading].names
                                             : value_of<std::vector<std::string>>(session, knob);
  field.kind = Widget::Kind::field;
  field.text = list != nullptr ? list->typed.text : write_names(names);
  widgets.push_back(field);
  if (list != nullptr && list->readings.size() > 1) {
    Widget choice{.id = id_of(UiCommand::name_reading, zone_of(field.id), index_of(field.id)),
                  .kind = Widget::Kind::choice,
                  .label = tr(language, "Read it as"),
                  .value = static_cast<double>(list->typed.reading)};
    for (const NameReading& each : list->readings) choice.items.push_back(describe(each, language));
    widgets.push_back(std::move(choice));
  }
  const std::size_t most = session.game().scene().knobs[knob].most_names;
  if (const auto problem = problem_with(names, most, language)) {
    widgets.push_back({.kind = Widget::Kind::problem, .label = *problem});
  } else {
    widgets.push_back({.kind = Widget::Kind::names,
                       .label = tr(language, "Names read: {}", names.size()),
                       .items = names});
  }
}

void KnobEditor::add_widgets(Widgets& widgets, Zone zone, const Session& session, std::size_t knob,
                             Language language) const {
  const Game& game = session.game();
  const Knob& spec = game.scene().knobs[knob];
  Widget widget{.id = id_of(UiCommand::knob, zone, knob * parts),
                .kind = Widget::Kind::slider,
                .label = game.words(spec.label, language)};
  if (spec.kind == Knob::Kind::words) return add_list(widgets, widget, session, knob, language);
  if (spec.kind == Knob::Kind::color) {
    return add_color(widgets, widget, value_of<Color>(session, knob), language);
  }
  if (spec.kind == Knob::Kind::choice) {
    widget.kind = Widget::Kind::choice;
    widget.value = value_of<double>(session, knob) - 1;
    for (const Text& choice : spec.choices) widget.items.push_back(game.words(choice, language));
  } else {
    const Unit unit = knob_unit(spec, game.scene());
    widget.value = unit.from_scene(value_of<double>(session, knob));
    widget.low = unit.from_scene(spec.range.low);
    widget.high = unit.from_scene(spec.range.high);
    widget.step = std::max(spec.whole ? unit.from_scene(1) : 0,
                           round_step((widget.high - widget.low) / most_slider_steps));
    widget.text = unit.symbol;
  }
  widgets.push_back(std::move(widget));
}

std::optional<KnobEditor::Turn> KnobEditor::take(const WidgetChange& change,
                                                 const Session& session) {
  const Scene& scene = session.game().scene();
  const std::size_t knob = index_of(change.id) / parts;
  if (knob >= scene.knobs.size() || session.timeline().replaying()) return std::nullopt;
  const Knob& spec = scene.knobs[knob];
  if (command_of(change.id) == UiCommand::name_reading) {
    if (!lists_.contains(knob)) return std::nullopt;
    return type_names(scene, knob,
                      {lists_[knob].typed.text, static_cast<std::size_t>(change.value)});
  }
  if (spec.kind == Knob::Kind::words) return type_names(scene, knob, {change.text});
  if (spec.kind == Knob::Kind::color) {
    Tint tint = tint_of(value_of<Color>(session, knob));
    const std::size_t part = index_of(change.id) % parts;
    // A hue picked for white or black would show nothing.
    if (part == 0 && tint[1] == 0) tint = {0, 0.85, 0.55};
    tint.at(part) = std::clamp(change.value / tint_scales.at(part), 0.0, 1.0);
    picked_ = tint;
    return Turn{knob, color_of(tint)};
  }
  double value = spec.kind == Knob::Kind::choice ? change.value + 1
                                                 : knob_unit(spec, scene).to_scene(change.value);
  value = std::clamp(spec.whole ? std::round(value) : value, spec.range.low, spec.range.high);
  if (value == value_of<double>(session, knob)) return std::nullopt;
  return Turn{knob, value};
}

std::optional<KnobEditor::Turn> KnobEditor::type_names(const Scene& scene, std::size_t knob,
                                                       TypedNames typed) {
  List& list = lists_[knob];
  list.readings = read_names(typed.text);
  list.typed = {std::move(typed.text), std::min(typed.reading, list.readings.size() - 1)};
  const std::vector<std::string>& names = list.readings[list.typed.reading].names;
  list.usable = !problem_with(names, scene.knobs[knob].most_names, Language::en);
  if (!list.usable) return std::nullopt;
  return Turn{knob, names};
}

bool KnobEditor::lists_are_usable() const {
  return all_of(lists_, [](const auto& entry) { return entry.second.usable; });
}

std::optional<TypedNames> KnobEditor::typed_names() const {
  return lists_.empty() ? std::nullopt : std::optional(lists_.begin()->second.typed);
}

}  // namespace carom
