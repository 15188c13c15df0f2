#include "physics/model/walls.hpp"

#include <array>
#include <cmath>

namespace carom::physics {
namespace {

Bounds turned_bounds(const Geometry& geometry, Vec2 turn) {
  if (turn == Vec2{1, 0} || geometry.pieces.empty()) return geometry.bounds;
  Bounds all = geometry.pieces.front().bounds(turn);
  for (const Piece& piece : geometry.pieces) all = merged(all, piece.bounds(turn));
  return all;
}

/// The nearest to `place` from `low` to `high`, or their middle if there is no room.
double fitted(double place, double low, double high) {
  return low <= high ? std::clamp(place, low, high) : (low + high) / 2;
}

}  // namespace

Pose Wall::pose(double time) const {
  Pose now{.at = place(time), .turn = turn};
  if (spin != 0) now.turn = direction(def.angle + spin * std::min(time, stops_at));
  if (time < stops_at || stops_at == tick_seconds) {
    now.velocity = velocity;
    now.spin = to_radians(spin);
  }
  return now;
}

Bounds Wall::swept_bounds() const {
  const Bounds own =
      spin != 0 ? around({}, geometry->outer_radius) : turned_bounds(*geometry, turn);
  const Vec2 end = def.at + def.velocity * tick_seconds;
  return merged({own.low + def.at, own.high + def.at}, {own.low + end, own.high + end});
}

Walls::Walls(const Edges& edges, Vec2 size) {
  const std::array<std::pair<Edge, Vec2>, edge_count> sides{
      {{edges.top, {0, 1}}, {edges.bottom, {0, -1}}, {edges.left, {1, 0}}, {edges.right, {-1, 0}}}};
  for (const auto& [edge, normal] : sides) {
    slots_.take();
    walls_.push_back({.def = {.bounce = edge.bounce,
                              .friction = edge.friction,
                              .group = edge.group,
                              .solid = !edge.open},
                      .geometry = std::make_shared<Geometry>(Geometry::half_plane(normal))});
  }
  set_size(size);
}

void Walls::set_size(Vec2 size) {
  size_ = size;
  walls_[1].def.at = {0, size.y};
  walls_[3].def.at = {size.x, 0};
  interior_ = {{walls_[2].def.solid ? 0 : -never, walls_[0].def.solid ? 0 : -never},
               {walls_[3].def.solid ? size.x : never, walls_[1].def.solid ? size.y : never}};
  for (std::uint32_t slot = edge_count; slot < walls_.size(); ++slot) {
    if (slots_.used(slot) && walls_[slot].def.paddle) note_change(slot, Change::place);
  }
}

WallId Walls::add(const WallDef& definition) {
  const WallId id = slots_.take();
  walls_.resize(slots_.capacity());
  walls_[id.slot].def = definition;
  walls_[id.slot].geometry = std::make_shared<Geometry>(definition.shape);
  note_change(id.slot, Change::place);
  return id;
}

void Walls::remove(std::uint32_t slot) {
  slots_.release(slot);
  walls_[slot].def = {.solid = false};
  walls_[slot].geometry.reset();
  std::erase(moving_, slot);
}

void Walls::note_change(std::uint32_t slot, Change change) {
  Wall& wall = walls_[slot];
  if (!wall.changed) changed_.push_back(slot);
  wall.changed = true;
  if (slot < edge_count) return;
  if (change == Change::presence || change == Change::place) wall.displaced = true;
  if (change == Change::surface || change == Change::presence) return;
  wall.turn = direction(wall.def.angle);
  wall.velocity = wall.def.velocity;
  wall.spin = wall.def.spin;
  const auto place = std::lower_bound(moving_.begin(), moving_.end(), slot);
  const bool listed = place != moving_.end() && *place == slot;
  if (wall.moves() && !listed) moving_.insert(place, slot);
  if (!wall.moves() && listed) moving_.erase(place);
  if (wall.def.paddle) keep_inside(wall);
  if (!wall.loose) loose_.push_back(slot);
  wall.loose = loose_stale_ = true;
}

/// Brings a paddle into the world, and slows it so that it ends this tick there too.
void Walls::keep_inside(Wall& wall) const {
  const Bounds own = turned_bounds(*wall.geometry, direction(wall.def.angle));
  for (double Vec2::* axis : {&Vec2::x, &Vec2::y}) {
    const double low = 0 - own.low.*axis;
    const double high = size_.*axis - own.high.*axis;
    const double start = wall.def.at.*axis = fitted(wall.def.at.*axis, low, high);
    const double end = start + wall.def.velocity.*axis * tick_seconds;
    const double allowed = fitted(end, low, high);
    wall.velocity.*axis =
        allowed == end ? wall.def.velocity.*axis : (allowed - start) / tick_seconds;
  }
}

void Walls::end_tick(double seconds) {
  for (const std::uint32_t slot : changed_) walls_[slot].changed = walls_[slot].displaced = false;
  changed_.clear();
  for (const std::uint32_t slot : moving_) {
    Wall& wall = walls_[slot];
    wall.def.at = wall.place(seconds);
    wall.def.angle += wall.spin * std::min(seconds, wall.stops_at);
    wall.stops_at = tick_seconds;
    if (wall.def.paddle) keep_inside(wall);
    loose_stale_ = loose_stale_ || wall.loose;
  }
}

void Walls::refresh() {
  if (!loose_stale_) return;
  loose_stale_ = false;
  const auto travels = [this](std::uint32_t slot) {
    return walls_[slot].def.velocity != Vec2{} || walls_[slot].def.paddle;
  };
  // Rebuilding everything once the small tree has cost as much keeps the mean cost of a change low.
  for (const std::uint32_t slot : loose_) rebuild_work_ += travels(slot) ? 0 : 1;
  if (rebuild_work_ > settled_.size()) {
    rebuild_work_ = 0;
    settled_.clear();
    loose_.clear();
    for (std::uint32_t slot = edge_count; slot < walls_.size(); ++slot) {
      walls_[slot].loose = slots_.used(slot) && travels(slot);
      if (walls_[slot].loose) {
        loose_.push_back(slot);
      } else if (slots_.used(slot)) {
        settled_.add(walls_[slot].swept_bounds(), slot);
      }
    }
    settled_.build();
  }
  loose_tree_.clear();
  for (const std::uint32_t slot : loose_) {
    if (slots_.used(slot)) loose_tree_.add(walls_[slot].swept_bounds(), slot);
  }
  loose_tree_.build();
}

void Walls::hash(Hasher& hasher) const {
  slots_.hash(hasher);
  hasher.add(size_);
  for (const Wall& wall : walls_) {
    if (!wall.geometry) continue;
    const WallDef& def = wall.def;
    for (const double value : {def.at.x, def.at.y, def.angle, def.spin, def.velocity.x,
                               def.velocity.y, def.bounce, def.friction, def.steer.value_or(0)}) {
      hasher.add(value);
    }
    hasher.add(def.group);
    for (const bool flag :
         {def.solid, def.paddle, def.steer.has_value(), wall.changed, wall.geometry->filled}) {
      hasher.add(flag);
    }
    for (const Piece& piece : wall.geometry->pieces) {
      hasher.add(piece.kind);
      for (const Vec2 point : {piece.from, piece.to, piece.centre}) hasher.add(point);
      hasher.add(piece.half_thickness);
    }
  }
}

}  // namespace carom::physics
