#include "physics/shapes/box_tree.hpp"

namespace carom::physics {

void BoxTree::clear() {
  items_.clear();
  nodes_.clear();
}

void BoxTree::build() {
  nodes_.clear();
  if (!items_.empty()) split(0, items_.size());
}

void BoxTree::split(std::size_t first, std::size_t last) {
  Bounds bounds = items_[first].bounds;
  for (std::size_t i = first + 1; i < last; ++i) bounds = merged(bounds, items_[i].bounds);
  const auto after = static_cast<std::uint32_t>(nodes_.size() + 2 * (last - first) - 1);
  nodes_.push_back({bounds, after, last - first == 1 ? items_[first].id : 0});
  if (last - first == 1) return;

  const Vec2 size = bounds.high - bounds.low;
  const double Vec2::* axis = size.x >= size.y ? &Vec2::x : &Vec2::y;
  const std::size_t middle = (first + last) / 2;
  std::nth_element(items_.data() + first, items_.data() + middle, items_.data() + last,
                   [axis](const Item& a, const Item& b) {
                     const double place_a = a.bounds.low.*axis + a.bounds.high.*axis;
                     const double place_b = b.bounds.low.*axis + b.bounds.high.*axis;
                     return place_a != place_b ? place_a < place_b : a.id < b.id;
                   });
  split(first, middle);
  split(middle, last);
}

}  // namespace carom::physics
