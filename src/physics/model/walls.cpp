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

double Vec2::* axis_of(Freedom freedom) { return freedom == Freedom::x ? &Vec2::x : &Vec2::y; }

/// Of a wall's freedom, in its definition.
double& coordinate(WallDef& def) {
  return def.mount.moves == Freedom::turn ? def.angle : def.at.*axis_of(def.mount.moves);
}

/// Px that a wall with a mass is allowed for, given how far its present course takes it. Each hit
/// changes that course, and an allowance that it outruns costs a search of all the balls.
double drift_for(const Wall& wall, double time) {
  const Motion now = wall.course.after(time - wall.since);
  const double left = tick_seconds - time;
  return length(now.at - wall.def.at) +
         (length(now.velocity) + length(now.acceleration) * left) * left;
}

Stance stance_of(const Wall& wall) {
  const Geometry& geometry = *wall.geometry;
  const double stroke = geometry.pieces.empty() ? 0 : 2 * geometry.pieces.front().half_thickness;
  const double ring = wall.circle().radius;
  const Vec2 size = geometry.bounds.high - geometry.bounds.low - Vec2{stroke, stroke};
  if (ring > 0) return {.at = wall.def.at, .size = {2 * ring, 2 * ring}, .radius = ring};
  return {wall.def.at, wall.def.angle, size,
          std::min(geometry.outer_radius, (length(size) + stroke) / 2), geometry.outer_radius};
}

/// Whether a wall has gone only a little way from its `stance`. A container goes nowhere by
/// turning, and may be carried by all of its radius.
bool is_step(const Wall& wall, const Stance& to) {
  const Stance& from = wall.stance;
  const double resized = std::max(to.radius - from.radius, (from.radius - to.radius) / 2);
  const double moved = length(to.at - from.at);
  return resized + (wall.holds({}) ? wall_step_share * moved : moved + from.arc_to(to)) <=
         wall_step_share * from.radius;
}

}  // namespace

double Wall::step() const {
  if (!stepped()) return 0;
  return length(stance.at - last_stance.at) + length(stance.size - last_stance.size) / 2 +
         last_stance.arc_to(stance);
}

Pose Wall::pose(double time) const {
  const double seconds = time - since;
  const Progress angle = turning.after(seconds);
  const Motion now = course.after(seconds);
  return {.at = now.at,
          .turn = turns() && seconds != 0 ? direction(angle.at) : turn,
          .velocity = now.velocity,
          .spin = to_radians(angle.rate),
          .acceleration = now.acceleration,
          .spin_gain = to_radians(angle.gain)};
}

Bounds Wall::swept_bounds() const {
  const bool may_turn = movable() ? def.mount.moves == Freedom::turn : def.spin != 0;
  // A ring is left through its gaps too.
  const bool round = may_turn || std::holds_alternative<Ring>(def.shape);
  const Bounds own = round ? around({}, geometry->outer_radius) : turned_bounds(*geometry, turn);
  Vec2 ahead = def.velocity * tick_seconds;
  Vec2 behind{};
  if (movable()) behind = -(ahead = lever({}) * drift);
  return merged({own.low + def.at + behind, own.high + def.at + behind},
                {own.low + def.at + ahead, own.high + def.at + ahead});
}

bool Wall::may_cross(const Disc& disc, const Pose& now, double seconds) const {
  double reach = disc.radius + drift;
  if (top_spin > 0)
    reach += std::min(2.0, to_radians(top_spin) * seconds) * (length(disc.centre - now.at) + reach);
  bool may = false;
  pieces_near(*this, now, 0, disc.centre, reach, [&](std::uint32_t) { may = true; });
  return may;
}

Progress Wall::progress(double time) const {
  if (def.mount.moves == Freedom::turn) return turning.after(time - since);
  const auto axis = axis_of(def.mount.moves);
  return Progress{course.at.*axis, course.velocity.*axis, course.acceleration.*axis}.after(time -
                                                                                           since);
}

void Wall::set_progress(double time, const Progress& progress) {
  course = course.after(time - since);
  turning = turning.after(time - since);
  since = time;
  ++stamp;
  if (def.mount.moves == Freedom::turn) {
    turning = progress;
  } else {
    const auto axis = axis_of(def.mount.moves);
    course.at.*axis = progress.at;
    course.velocity.*axis = progress.rate;
    course.acceleration.*axis = progress.gain;
  }
  turn = direction(turning.at);
}

Vec2 Wall::lever(Vec2 from_place) const {
  if (def.mount.moves == Freedom::turn) return perpendicular(from_place) * to_radians(1);
  return def.mount.moves == Freedom::x ? Vec2{1, 0} : Vec2{0, 1};
}

double Wall::inertia() const {
  if (def.mount.moves != Freedom::turn) return *def.mount.mass;
  const double spread = std::max(geometry->gyration_squared, min_radius * min_radius);
  return *def.mount.mass * spread * to_radians(1) * to_radians(1);
}

void Wall::halt(double time) {
  set_progress(time, {progress(time).at});
  course = {course.at};
  turning = {turning.at};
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
  walls_[1].course.at = walls_[1].def.at = {0, size.y};
  walls_[3].course.at = walls_[3].def.at = {size.x, 0};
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
  walls_[id.slot].home = coordinate(walls_[id.slot].def);
  walls_[id.slot].geometry =
      std::make_shared<Geometry>(definition.shape, walls_[id.slot].movable());
  walls_[id.slot].laid_anew = true;
  note_change(id.slot, Change::place);
  return id;
}

void Walls::remove(std::uint32_t slot) {
  slots_.release(slot);
  walls_[slot].def = {.solid = false};
  walls_[slot].geometry.reset();
  walls_[slot].stalled_ticks = 0;
  walls_[slot].course = {};
  walls_[slot].turning = {};
  std::erase(moving_, slot);
}

void Walls::note_change(std::uint32_t slot, Change change) {
  Wall& wall = walls_[slot];
  if (!wall.changed) changed_.push_back(slot);
  wall.changed = true;
  wall.calm.ticks = 0;
  if (slot < edge_count) return;
  if (change == Change::presence || change == Change::place) wall.displaced = true;
  if (change == Change::surface || change == Change::presence) return;
  // Put beyond its travel, it has been mounted anew.
  const double from_home = coordinate(wall.def) - wall.home;
  const Travel travel = wall.def.mount.travel.value_or(Travel{});
  if (change == Change::place && (from_home < travel.least || from_home > travel.most)) {
    wall.home = coordinate(wall.def);
  }
  set_out(wall);
  const Stance stance = stance_of(wall);
  wall.laid_anew = wall.laid_anew || !is_step(wall, stance);
  wall.stance = stance;
  longest_step_ = std::max(longest_step_, wall.step());
  const auto place = std::lower_bound(moving_.begin(), moving_.end(), slot, [this](auto a, auto b) {
    return slots_.serial(a) < slots_.serial(b);
  });
  const bool listed = place != moving_.end() && *place == slot;
  const bool moves = wall.movable() || wall.def.spin != 0 || wall.def.velocity != Vec2{};
  if (moves && !listed) moving_.insert(place, slot);
  if (!moves && listed) moving_.erase(place);
  if (!wall.loose) loose_.push_back(slot);
  wall.loose = loose_stale_ = true;
}

double Walls::leeway(const Wall& wall, double way) const {
  if (way == 0 || wall.moored[way > 0 ? 1 : 0]) return 0;
  const double at = wall.progress(0).at;
  return positive_part(way > 0 ? limits(wall).most - at : at - limits(wall).least);
}

void Walls::put(std::uint32_t slot, double place) {
  const double home = walls_[slot].home;  // which rounding at a stop must not move
  coordinate(walls_[slot].def) = place;
  note_change(slot, Change::place);
  walls_[slot].home = home;
}

/// Starts a wall's course for a tick.
void Walls::set_out(Wall& wall) const {
  WallDef& def = wall.def;
  if (wall.movable()) {
    const bool turns = def.mount.moves == Freedom::turn;
    def.velocity = turns ? Vec2{} : wall.lever({}) * dot(wall.lever({}), def.velocity);
    if (!turns) def.spin = 0;
  }
  wall.course = {def.at, def.velocity};
  wall.turning = {def.angle, def.spin};
  wall.since = 0;
  wall.top_spin = std::abs(def.spin);
  wall.turn = direction(def.angle);
  const bool flipper = def.mount.moves == Freedom::turn && def.mount.travel;
  if (def.paddle && !wall.movable() && !flipper) keep_inside(wall);
  wall.drift = rough_length(def.velocity) * tick_seconds;
  if (wall.movable()) {
    const bool turns = def.mount.moves == Freedom::turn;
    wall.drift = turns ? 0 : 2 * wall.drift + 1;
    if (turns)
      wall.top_spin =
          2 * wall.top_spin + to_degrees(ticks_per_second / wall.geometry->outer_radius);
  } else if (def.mount.travel) {
    const auto [least, most] = limits(wall);
    const Progress now = wall.progress(0);
    if (now.rate < 0 ? now.at <= least : now.at >= most) wall.set_progress(0, {now.at});
  }
}

Travel Walls::limits(const Wall& wall) const {
  const Mount& mount = wall.def.mount;
  Travel ends{-never, never};
  if (mount.travel) ends = {wall.home + mount.travel->least, wall.home + mount.travel->most};
  if (!wall.movable() || mount.moves == Freedom::turn) return ends;
  // An edge that it already reaches past holds it no farther in than it is.
  const auto axis = axis_of(mount.moves);
  const Bounds own = turned_bounds(*wall.geometry, wall.turn);
  const double at = wall.def.at.*axis;
  return {std::max(ends.least, std::min(at, interior_.low.*axis - own.low.*axis)),
          std::min(ends.most, std::max(at, interior_.high.*axis - own.high.*axis))};
}

bool Walls::follow(std::uint32_t slot, double time) {
  Wall& wall = walls_[slot];
  if (!wall.movable()) return false;
  if (wall.def.mount.moves == Freedom::turn) {
    const Progress now = wall.progress(time);
    const double spin = std::max(std::abs(now.rate), std::abs(now.after(tick_seconds - time).rate));
    if (spin <= wall.top_spin) return false;
    wall.top_spin = 2 * spin;
    return true;
  }
  const double drift = drift_for(wall, time);
  if (drift <= wall.drift) return false;
  wall.drift = 2 * drift;
  loose_stale_ = true;
  refresh();
  return true;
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
    wall.course.at.*axis = start;
    wall.course.velocity.*axis =
        allowed == end ? wall.def.velocity.*axis : (allowed - start) / tick_seconds;
  }
}

void Walls::end_tick(double seconds) {
  for (const std::uint32_t slot : changed_) {
    Wall& wall = walls_[slot];
    wall.changed = wall.displaced = wall.laid_anew = false;
    wall.stalled_ticks = 0;
    wall.last_stance = wall.stance;
  }
  changed_.clear();
  longest_step_ = 0;
  for (const std::uint32_t slot : moving_) {
    Wall& wall = walls_[slot];
    wall.stalled_ticks = std::exchange(wall.stalls, false) ? wall.stalled_ticks + 1 : 0;
    wall.def.at = wall.place(seconds);
    wall.def.angle = wall.turning.after(seconds - wall.since).at;
    if (wall.movable()) {
      wall.gained =
          wall.progress(seconds).rate - dot(wall.lever({}), wall.def.velocity) - wall.def.spin;
      wall.def.velocity = wall.course.after(seconds - wall.since).velocity;
      wall.def.spin = wall.turning.after(seconds - wall.since).rate;
    }
    set_out(wall);
    wall.last_stance = wall.stance = stance_of(wall);
    loose_stale_ = loose_stale_ || wall.loose;
  }
}

void Walls::refresh() {
  if (!loose_stale_) return;
  loose_stale_ = false;
  const auto travels = [this](std::uint32_t slot) {
    return walls_[slot].drift > 0 || walls_[slot].def.paddle;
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
  extent_ = merged(settled_.extent(), loose_tree_.extent());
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
    const Travel travel = def.mount.travel.value_or(Travel{1, -1});
    for (const double value : {def.mount.mass.value_or(0), travel.least, travel.most, wall.home,
                               def.mount.drag, def.one_way.value_or(never), def.pull}) {
      hasher.add(value);
    }
    wall.calm.hash(hasher);
    hasher.add(wall.step());
    hasher.add(wall.stance.at - wall.last_stance.at);
    hasher.add(wall.last_stance.turn_to(wall.stance));
    hasher.add(def.mount.moves);
    hasher.add(def.group);
    hasher.add(wall.stalled_ticks);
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
