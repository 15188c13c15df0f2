#include "painter/icons.hpp"

#include <initializer_list>

namespace carom {
namespace {

constexpr double stroke = 1.8;

class Pen {
 public:
  Pen(DrawList& list, Color color) : list_(list), color_(color) {}

  void line(std::initializer_list<Vec2> points, double thickness = stroke) const {
    list_.polyline({points.begin(), points.size()}, thickness, color_);
  }
  void arc(Vec2 centre, double radius, double start, double sweep) const {
    list_.arc(centre, radius, stroke, start, sweep, {.fill = color_});
  }
  void dot(Vec2 centre, double radius) const { list_.disc(centre, radius, {.fill = color_}); }
  /// Filled, with rounded corners.
  void solid(std::initializer_list<Vec2> corners) const {
    Contour contour{.closed = true};
    for (const Vec2 corner : corners) contour.vertices.push_back({corner});
    list_.fill_path({&contour, 1}, color_);
    list_.stroke_path({&contour, 1}, stroke, {.fill = color_});
  }
  /// A triangle that points from `base` to `tip`.
  void arrow(double base, double tip, double half) const {
    solid({{base, -half}, {tip, 0}, {base, half}});
  }
  void speaker() const {
    solid({{-8, -2.5}, {-5, -2.5}, {-0.5, -6}, {-0.5, 6}, {-5, 2.5}, {-8, 2.5}});
  }

 private:
  DrawList& list_;
  Color color_;
};

}  // namespace

void draw_icon(DrawList& list, Icon icon, Vec2 centre, Color color) {
  const auto scope = list.scope();
  list.translate(centre);
  const Pen pen(list, color);
  switch (icon) {
    case Icon::none:
      break;
    case Icon::back:
      pen.line({{2.5, -6}, {-3.5, 0}, {2.5, 6}}, 2);
      break;
    case Icon::play:
      pen.arrow(-4, 6, 6);
      break;
    case Icon::pause:
      for (const double x : {-3.5, 3.5}) pen.line({{x, -5}, {x, 5}}, 3.4);
      break;
    case Icon::restart:
      pen.arc({}, 6.5, 215, 305);
      pen.line({{-6.5, -7.2}, {-6.5, -2.6}, {-1.9, -2.6}});
      break;
    case Icon::step_back:
    case Icon::step_forward: {
      const double way = icon == Icon::step_back ? -1 : 1;
      pen.arrow(-5 * way, 2 * way, 5);
      pen.line({{5.5 * way, -5}, {5.5 * way, 5}}, 2);
      break;
    }
    case Icon::rewind:
      pen.arrow(-1.5, -7.5, 4.5);
      pen.arrow(6.5, 0.5, 4.5);
      break;
    case Icon::fast_forward:
      pen.arrow(1.5, 7.5, 4.5);
      pen.arrow(-6.5, -0.5, 4.5);
      break;
    case Icon::knobs:
      for (const Vec2 knob : {Vec2{3, -5.5}, Vec2{-3.5, 0}, Vec2{1.5, 5.5}}) {
        pen.line({{-7.5, knob.y}, {7.5, knob.y}}, 1.5);
        pen.dot(knob, 2.5);
      }
      break;
    case Icon::lab:
      pen.line({{-2.5, -7.5}, {-2.5, -2}, {-7, 7}, {7, 7}, {2.5, -2}, {2.5, -7.5}});
      pen.line({{-4, -7.5}, {4, -7.5}});
      pen.solid({{-4.2, 2.8}, {4.2, 2.8}, {6.2, 6.6}, {-6.2, 6.6}});
      break;
    case Icon::sound:
      pen.speaker();
      pen.arc({0, 0}, 4.2, -42, 84);
      pen.arc({0, 0}, 8, -45, 90);
      break;
    case Icon::muted:
      pen.speaker();
      for (const double y : {-2.5, 2.5}) pen.line({{3.5, y}, {8.5, -y}});
      break;
    case Icon::full_screen:
      for (const Vec2 to : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
        pen.line({{to.x * 7, to.y * 3}, to * 7, {to.x * 3, to.y * 7}});
      }
      break;
    case Icon::globe:
      pen.arc({}, 7.5, 0, 360);
      pen.arc({-6.5, 0}, 9.8, -48, 96);
      pen.arc({6.5, 0}, 9.8, 132, 96);
      pen.line({{-7, 0}, {7, 0}}, 1.5);
      break;
    case Icon::motion:
      pen.dot({3.5, 0}, 4.8);
      pen.line({{-7, -3.8}, {-3.5, -3.8}}, 1.5);
      pen.line({{-9, 0}, {-4.5, 0}}, 1.5);
      pen.line({{-7, 3.8}, {-3.5, 3.8}}, 1.5);
      break;
  }
}

}  // namespace carom
