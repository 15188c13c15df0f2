#pragma once

// One control as plain data, and how it looks. Its owner makes it afresh whenever it is needed.

#include <cstdint>
#include <string>
#include <vector>

#include "player/icons.hpp"
#include "present/draw_list.hpp"

namespace carom {

/// The numbers mean what the owner says.
struct WidgetId {
  int zone = 0;
  int command = 0;
  std::size_t index = 0;

  friend bool operator==(WidgetId, WidgetId) = default;
};

struct Widget {
  enum class Kind : std::uint8_t {
    primary,
    button,
    tool,    ///< an icon, with its label if there is room; lit if `value` is 1
    toggle,  ///< on if `value` is 1
    slider,  ///< `value` is from 0 to 1
    choice,  ///< `value` is the place in `choices`, from 0
    field,
  };

  WidgetId id{};
  Kind kind = Kind::button;
  std::string label{};
  Icon icon = Icon::none;
  double value = 0;
  double step = 0;     // of a slider, for one press of an arrow key
  std::string text{};  // a slider's reading, a field's contents, or a tool's shortcut
  std::vector<std::string> choices{};
  std::vector<Color> track{};  // of a slider of colours, from end to end
  bool editing = false;        // a field has a caret
  bool selected = false;       // and typing replaces its contents
};

struct WidgetState {
  bool hovered = false;
  bool focused = false;
};

double height_of(const Widget& widget, double width);
/// The width at which a button or a tool shows its label.
double width_of(const Widget& widget, const DrawList& list);
/// The value that a press at `point` gives a slider or a choice that lies in `rect`.
double value_at(const Widget& widget, const Rect& rect, Vec2 point);
/// The part of `rect` that takes presses: not the label of a slider or a choice.
Rect live_part(const Widget& widget, const Rect& rect);
void draw_widget(DrawList& list, const Widget& widget, const Rect& rect, WidgetState state);

/// One line on a dark pill about `centre`, kept within `bounds`.
void draw_pill(DrawList& list, std::string_view text, Vec2 centre, const Rect& bounds, Color ink);
/// A message of several lines, at the foot of `area`.
void draw_notice(DrawList& list, std::string_view text, const Rect& area, Color stripe);

/// At most two decimals, or three digits of a small number, and no trailing zeros.
std::string short_number(double value);

}  // namespace carom
