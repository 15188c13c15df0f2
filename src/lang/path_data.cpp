#include "lang/path_data.hpp"

#include <algorithm>
#include <carom/definitions.hpp>
#include <cmath>

#include "base/trig.hpp"
#include "lang/contour_builder.hpp"
#include "lang/scanner.hpp"
#include "scene/limits.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

/// The operands of an `A` command.
struct EllipseArc {
  Vec2 radii;
  double rotation = 0;  // degrees
  bool large = false;
  bool clockwise = false;
  Vec2 to;
};

void draw_cubic(ContourBuilder& pen, Vec2 b, Vec2 c, Vec2 d) {
  const Vec2 a = pen.pen();
  pen.curve_to(d, [&](double t) {
    const double s = 1 - t;
    return CurvePoint{a * (s * s * s) + b * (3 * s * s * t) + c * (3 * s * t * t) + d * (t * t * t),
                      (b - a) * (s * s) + (c - b) * (2 * s * t) + (d - c) * (t * t)};
  });
}

void draw_arc(ContourBuilder& pen, const EllipseArc& arc) {
  const Vec2 from = pen.pen();
  const Vec2 turn = direction(arc.rotation);
  Vec2 radii{std::abs(arc.radii.x), std::abs(arc.radii.y)};
  if (length(arc.to - from) < 1e-9 || std::min(radii.x, radii.y) < 1e-9) {
    pen.line_to(arc.to);
    return;
  }
  // Squeezed so that the ellipse is the unit circle, with the origin midway between the ends.
  Vec2 half = unrotate((arc.to - from) / 2, turn);
  half = {half.x / radii.x, half.y / radii.y};
  const double stretch = std::max(length(half), 1.0);  // radii that are too small grow, as in SVG
  radii = radii * stretch;
  half = half / stretch;
  const double aside =
      stretch > 1 ? 0 : std::sqrt(std::max(0.0, 1 - dot(half, half))) / length(half);
  const Vec2 centre = perpendicular(half) * (arc.large == arc.clockwise ? -aside : aside);
  const double start = heading_of(-half - centre);
  const double small_sweep = 2 * heading_of({length(centre), length(half)});
  const double sweep = (arc.large ? 360 - small_sweep : small_sweep) * (arc.clockwise ? 1 : -1);

  const auto unsqueeze = [&](Vec2 v) { return rotate({v.x * radii.x, v.y * radii.y}, turn); };
  const auto curve = [&](double t) {
    const Vec2 unit = direction(start + sweep * t);
    return CurvePoint{(from + arc.to) / 2 + unsqueeze(centre + unit),
                      unsqueeze(perpendicular(unit)) * sweep};
  };
  if (radii.x != radii.y) {
    pen.curve_to(arc.to, curve);
    return;
  }
  const int pieces = std::max(1, static_cast<int>(std::ceil(std::abs(sweep) / 120)));
  const Vec2 quarter = direction(sweep / pieces / 4);
  for (int piece = 1; piece <= pieces; ++piece) {
    pen.arc_to(piece == pieces ? arc.to : curve(static_cast<double>(piece) / pieces).at,
               quarter.y / quarter.x);
  }
}

class PathParser {
 public:
  PathParser(std::string_view data, double tolerance) : rest_(data), pen_(tolerance) {}

  std::vector<Contour> parse(std::size_t& segments_left) {
    if (!more() || (rest_[0] != 'M' && rest_[0] != 'm'))
      fail(tr("path data begins with M, as in \"M 0 0 L 100 50\""));
    char letter = 0;
    while (more()) {
      const bool repeats =
          is_digit(rest_[0]) || rest_[0] == '-' || rest_[0] == '+' || rest_[0] == '.';
      if (!repeats) {
        letter = command_letter();
      } else if (letter == 'Z' || letter == 'z') {
        fail(tr("Z takes no numbers"));
      } else if (letter == 'M' || letter == 'm') {
        letter = letter == 'M' ? 'L' : 'l';
      }
      origin_ = letter >= 'a' ? pen_.pen() : Vec2{};
      command(to_upper(letter));
      if (pen_.segments() > segments_left) {
        fail(tr("the scene's shapes are past the limit of {} path segments", max_segments));
      }
    }
    if (pen_.segments() == 0) fail(tr("this path draws nothing"));
    segments_left -= pen_.segments();
    return pen_.finish();
  }

 private:
  [[noreturn]] void fail(const std::string& message) const {
    throw Mistake(Scanner(rest_).next_word(), message);
  }

  bool more() {
    while (!rest_.empty() && (is_space(rest_[0]) || rest_[0] == ',')) rest_.remove_prefix(1);
    return !rest_.empty();
  }

  char command_letter() {
    const char letter = rest_[0];
    if (std::string_view("MLHVCSQTAZmlhvcsqtaz").find(letter) == std::string_view::npos) {
      fail(tr("{} is not a path command; they are M, L, H, V, C, S, Q, T, A and Z",
              Scanner(rest_).next_quoted()));
    }
    rest_.remove_prefix(1);
    return letter;
  }

  /// The next number, added to `base`.
  double number(double base = 0) {
    more();
    std::string_view after = rest_;
    const auto value = take_number(after);
    if (!value) fail(tr("the path needs a number here, not {}", Scanner(rest_).next_quoted()));
    if (std::abs(base + *value) > max_length)
      fail(tr("this is past the limit of {} px", max_length));
    rest_ = after;
    return base + *value;
  }

  Vec2 point() { return {number(origin_.x), number(origin_.y)}; }

  /// One character, which needs no separator after it.
  bool flag() {
    if (!more() || (rest_[0] != '0' && rest_[0] != '1')) fail(tr("an arc's flag is 0 or 1"));
    const bool set = rest_[0] == '1';
    rest_.remove_prefix(1);
    return set;
  }

  void command(char letter) {
    const Vec2 from = pen_.pen();
    // S and T mirror the last control point, but only after a curve of their own degree.
    const bool smooth =
        letter == 'S' ? previous_ == 'C' || previous_ == 'S' : previous_ == 'Q' || previous_ == 'T';
    const Vec2 mirrored = smooth ? from * 2 - control_ : from;
    previous_ = letter;
    switch (letter) {
      case 'M':
        pen_.move_to(point());
        break;
      case 'L':
        pen_.line_to(point());
        break;
      case 'H':
        pen_.line_to({number(origin_.x), from.y});
        break;
      case 'V':
        pen_.line_to({from.x, number(origin_.y)});
        break;
      case 'C':
      case 'S': {
        const Vec2 first = letter == 'C' ? point() : mirrored;
        control_ = point();
        draw_cubic(pen_, first, control_, point());
        break;
      }
      case 'Q':
      case 'T': {
        control_ = letter == 'Q' ? point() : mirrored;
        const Vec2 to = point();
        draw_cubic(pen_, from + (control_ - from) * (2.0 / 3), to + (control_ - to) * (2.0 / 3),
                   to);
        break;
      }
      case 'A':
        draw_arc(pen_, {{number(), number()}, number(), flag(), flag(), point()});
        break;
      default:
        pen_.close();
    }
  }

  std::string_view rest_;
  ContourBuilder pen_;
  Vec2 origin_;   // what the current command's points are relative to
  Vec2 control_;  // the last control point of the last curve
  char previous_ = 0;
};

}  // namespace

std::vector<Contour> parse_path(std::string_view data, double tolerance,
                                std::size_t& segments_left) {
  return PathParser(data, tolerance).parse(segments_left);
}

}  // namespace carom
