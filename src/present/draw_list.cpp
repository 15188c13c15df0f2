// A draw list's state, its batches and its simple figures.

#include "present/draw_list.hpp"

#include <algorithm>
#include <cmath>

#include "base/trig.hpp"
#include "present/atlas.hpp"
#include "present/crowd.hpp"
#include "present/shades.hpp"
#include "present/typesetter.hpp"

namespace carom {
namespace {

/// From this many pixels on, a fill is worth a draw call of its own.
constexpr int large_fill = 256 * 256;
constexpr int max_sectors = 256;

Rect as_rect(const PixelRect& rect) {
  return {static_cast<double>(rect.x), static_cast<double>(rect.y), static_cast<double>(rect.width),
          static_cast<double>(rect.height)};
}

bool is_blank(const Instance& instance) {
  return instance.fill.alpha == 0 && instance.outline.alpha == 0;
}

/// A figure thinner than a pixel would flicker: it is drawn a pixel wide, and fainter.
void widen(Instance& instance, float& half_extent) {
  if (half_extent >= 0.5F) return;
  instance.fill = with_opacity(instance.fill, 2 * half_extent);
  instance.outline = with_opacity(instance.outline, 2 * half_extent);
  half_extent = 0.5F;
}

}  // namespace

DrawList::DrawList(Rasteriser& rasteriser)
    : atlas_(std::make_unique<Atlas>()),
      typesetter_(std::make_unique<Typesetter>(rasteriser)),
      rasteriser_(rasteriser) {}

DrawList::~DrawList() = default;

void DrawList::begin(int width, int height, Color background) {
  width_ = width;
  height_ = height;
  state_ = {.clip = {0, 0, width, height}};
  batches_.assign(1, {.kind = Batch::Kind::clear, .clip = state_.clip, .color = background});
  instances_.clear();
  crowds_.clear();
  atlas_->begin_frame();
}

void DrawList::translate(Vec2 by) { state_.offset = to_pixels(by); }
void DrawList::scale(double factor) { state_.scale *= factor; }
void DrawList::clip(const Rect& rect) { state_.clip = to_pixels(rect); }
void DrawList::fade(double opacity) { state_.opacity *= std::clamp(opacity, 0.0, 1.0); }
void DrawList::split() { split_ = true; }

Rect DrawList::visible() const {
  const Rect clip = as_rect(state_.clip);
  return Rect::around((clip.centre() - state_.offset) / state_.scale, clip.size() / state_.scale);
}

void DrawList::fill(const Rect& rect, Color color) {
  const PixelRect pixels = to_pixels(rect);
  color = faded(color);
  if (pixels.width == 0 || pixels.height == 0 || color.alpha == 0) return;
  if (color.alpha == 255 && pixels.width * pixels.height >= large_fill) {
    if (pixels == PixelRect{0, 0, width_, height_}) batches_.clear();
    batches_.push_back({.kind = Batch::Kind::clear, .clip = pixels, .color = color});
    return;
  }
  const Rect whole = as_rect(pixels);
  add({.x = static_cast<float>(whole.centre().x),
       .y = static_cast<float>(whole.centre().y),
       .half_width = static_cast<float>(whole.width / 2),
       .half_height = static_cast<float>(whole.height / 2),
       .fill = color});
}

void DrawList::box(const Rect& rect, double corner_radius, const Style& style, double angle) {
  if (rect.empty()) return;
  const Vec2 half = rect.size() / 2;
  Instance box = figure(rect.centre(), angle == 0 ? Vec2{1, 0} : direction(angle), half,
                        std::min({corner_radius, half.x, half.y}), style);
  widen(box, box.half_width);
  widen(box, box.half_height);
  add_if_seen(box);
}

void DrawList::disc(Vec2 centre, double radius, const Style& style) {
  box(Rect::around(centre, {2 * radius, 2 * radius}), radius, style);
}

void DrawList::capsule(Vec2 from, Vec2 to, double thickness, const Style& style) {
  add_if_seen(capsule_figure(from, to, thickness, style));
}

void DrawList::arc(Vec2 centre, double radius, double thickness, double start, double sweep,
                   const Style& style) {
  const double aperture = std::min(pi, to_radians(std::abs(sweep)) / 2);
  const Vec2 turn = direction(start + sweep / 2);
  Instance sector = figure(centre, turn, {radius, 0}, thickness / 2, style);
  sector.kind = Instance::Kind::arc;
  sector.half_height = static_cast<float>(aperture);
  widen(sector, sector.rounding);
  if (is_blank(sector)) return;

  // Quads hug the stroke, so that the hollow is never shaded.
  const double band = sector.rounding + sector.glow + 1;
  const double middle = sector.half_width;
  const double cap =
      band < middle ? to_radians(heading_of({std::sqrt(middle * middle - band * band), band})) : pi;
  const double span = 2 * std::min(pi, aperture + cap);
  const double slack = std::max(1.5, band / 6);
  const double widest = std::min(pi / 3, std::sqrt(8 * slack / (middle + band)));
  const int count = static_cast<int>(std::min<double>(std::ceil(span / widest), max_sectors));
  const double step = span / count;
  const double stretch = 1 / direction(to_degrees(step / 2)).x;
  const Vec2 hub = to_pixels(centre);
  for (int index = 0; index < count; ++index) {
    const double first = index * step - span / 2;
    const double last = (index + 1) * step - span / 2;
    const Vec2 outward = rotate(direction(to_degrees(first + last) / 2), turn);
    if (!shows(hub + outward * middle, band + (middle + band) * step)) continue;
    sector.extra = {static_cast<float>(first), static_cast<float>(last),
                    static_cast<float>(stretch), 0};
    add(sector);
  }
}

void DrawList::trail(const Mark& from, const Mark& to, Color color) {
  const double span = length(to.at - from.at);
  if (span == 0) return;
  const double widest = std::max(from.radius, to.radius);
  Instance stretch = figure((from.at + to.at) / 2, (to.at - from.at) / span,
                            {span / 2 + widest, widest}, widest, {.fill = color});
  stretch.kind = Instance::Kind::trail;
  stretch.extra = {static_cast<float>(from.radius * state_.scale),
                   static_cast<float>(to.radius * state_.scale), static_cast<float>(from.opacity),
                   static_cast<float>(to.opacity)};
  add_if_seen(stretch);
}

void DrawList::crowd(const Crowd& crowd) {
  batches_.push_back({.kind = Batch::Kind::crowd,
                      .clip = state_.clip,
                      .first = static_cast<std::uint32_t>(crowds_.size())});
  Crowd& placed = crowds_.emplace_back(crowd);
  placed.offset = state_.offset;
  placed.scale = state_.scale;
  placed.opacity = state_.opacity;
}

Frame DrawList::frame() const { return {width_, height_, batches_, instances_, crowds_.data()}; }

std::vector<PageChange> DrawList::take_page_changes() { return atlas_->take_changes(); }

/// The whole pixels of `rect` that are within the clip.
PixelRect DrawList::to_pixels(const Rect& rect) const {
  const Rect seen = Rect::around(to_pixels(rect.centre()), rect.size() * state_.scale)
                        .overlap(as_rect(state_.clip));
  if (seen.empty()) return {};
  // An edge on a pixel's very centre falls one way, whatever rounding has done to it.
  const auto whole = [](double edge) { return static_cast<int>(std::floor(edge + 0.501)); };
  return {whole(seen.x), whole(seen.y), whole(seen.right()) - whole(seen.x),
          whole(seen.bottom()) - whole(seen.y)};
}

Color DrawList::faded(Color color) const {
  return state_.opacity == 1 ? color : with_opacity(color, state_.opacity);
}

bool DrawList::shows(Vec2 pixel, double reach) const {
  return state_.clip.width > 0 && as_rect(state_.clip).inset(-reach).contains(pixel);
}

Instance DrawList::figure(Vec2 centre, Vec2 turn, Vec2 half, double rounding,
                          const Style& style) const {
  const Vec2 at = to_pixels(centre);
  const auto pixels = [this](double units) { return static_cast<float>(units * state_.scale); };
  return {.x = static_cast<float>(at.x),
          .y = static_cast<float>(at.y),
          .turn_x = static_cast<float>(turn.x),
          .turn_y = static_cast<float>(turn.y),
          .half_width = pixels(half.x),
          .half_height = pixels(half.y),
          .rounding = pixels(rounding),
          .outline_width = pixels(style.outline_width),
          .glow = pixels(std::max(0.0, style.glow)),
          .fill = faded(style.fill),
          .outline = faded(style.outline)};
}

Instance DrawList::capsule_figure(Vec2 from, Vec2 to, double thickness, const Style& style) const {
  const double span = length(to - from);
  Instance capsule = figure((from + to) / 2, span > 0 ? (to - from) / span : Vec2{1, 0},
                            {span / 2, 0}, thickness / 2, style);
  widen(capsule, capsule.rounding);
  capsule.half_width += capsule.rounding;
  capsule.half_height = capsule.rounding;
  return capsule;
}

void DrawList::add_if_seen(const Instance& instance, std::uint32_t page) {
  const double reach = instance.half_width + instance.half_height + instance.glow + 1;
  if (!is_blank(instance) && shows({instance.x, instance.y}, reach)) add(instance, page);
}

void DrawList::add(const Instance& instance, std::uint32_t page) {
  const bool continues = !split_ && !batches_.empty() &&
                         batches_.back().kind == Batch::Kind::instances &&
                         batches_.back().clip == state_.clip &&
                         (page == 0 || batches_.back().page == 0 || batches_.back().page == page);
  if (!continues) {
    batches_.push_back(
        {.clip = state_.clip, .first = static_cast<std::uint32_t>(instances_.size())});
  }
  split_ = false;
  Batch& batch = batches_.back();
  ++batch.count;
  batch.figures |= figure_bit(instance.kind);
  if (page != 0) batch.page = page;
  instances_.push_back(instance);
}

}  // namespace carom
