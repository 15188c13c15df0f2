#pragma once

#include <string>
#include <vector>

#include "player/console.hpp"

namespace carom {

/// Lays out and draws one frame of a console.
class Painter {
 public:
  Painter(Console& console, DrawList& list) : console_(console), list_(list) {}

  void paint();

 private:
  static constexpr double tool_size = 36;

  void scene();
  void toolbar();
  void messages();
  void tooltip();

  // painter_cards.cpp
  void poster();
  void countdown();
  /// The start screen, the pause, or the end of a replay.
  void card(Card card);
  void end_card();
  /// One under another, from `corner`, `zoom` times their own size.
  void stack(const std::vector<Widget>& widgets, Vec2 corner, double zoom);
  [[nodiscard]] std::string best_text(bool fresh) const;

  // painter_panel.cpp
  void panel();
  /// Draws from the top of `row`, which it moves down.
  void section(Zone zone, Rect& row);
  void keep_focus_in(const Rect& panel);

  Console& console_;
  DrawList& list_;
  Form& form_ = console_.form;
  Session& session_ = *console_.session;
  const Game& game_ = console_.game();
  Layout places_ = console_.layout();
  Rect whole_{0, 0, console_.options.size.x, console_.options.size.y};
  Language language_ = console_.language();
  bool still_ = console_.options.preferences.reduced_motion;
};

}  // namespace carom
