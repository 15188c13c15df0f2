// Meetings that are reported but change no motion: overlaps and escapes.

#include "physics/impacts/impacts.hpp"

namespace carom::physics {
namespace {

/// Px. Things nearer than this as a search starts count as overlapping already.
constexpr double hair = 1e-9;

}  // namespace

void Impacts::sense_pair(std::uint32_t a, std::uint32_t b, const Motion& relative) {
  if (!model_.groups.sense(balls_.group[a], balls_.group[b])) return;
  work_ += 2;
  const double contact = balls_.radius[a] + balls_.radius[b];
  if (length(relative.at) <= contact + hair) return report_overlap(a, b, false);
  const double seconds = time_to_disc(relative, contact, tick_seconds - now_).seconds;
  if (seconds == never) return;
  queue_.push(
      {now_ + seconds, a, b, flights_.stamp(a), flights_.stamp(b), Event::Kind::balls_overlap});
}

void Impacts::report_overlap(std::uint32_t a, std::uint32_t b, bool begins) {
  const Motion own = motion(a);
  const Motion relative = own.relative_to(motion(b));
  const Vec2 normal = nearest_disc(relative.at, 0).normal;
  model_.log_balls({.kind = Hit::Kind::overlap,
                    .time = now_,
                    .at = own.at - normal * balls_.radius[a],
                    .normal = normal,
                    .speed = std::abs(dot(normal, relative.velocity))},
                   a, b, begins);
}

void Impacts::sense_wall(std::uint32_t ball, const Motion& course, std::uint32_t slot,
                         double horizon) {
  const Wall& wall = model_.walls[slot];
  const Pose pose = wall.pose(now_);
  if (wall.geometry->encloses(pose.to_local(course.at))) {
    return report_wall_overlap(ball, slot, 0, false);
  }
  const double radius = balls_.radius[ball];
  const Disc disc = course.sweep(radius, horizon);
  double soonest = never;
  std::uint32_t first = 0;
  pieces_near(wall, pose, horizon, disc.centre, disc.radius, [&](std::uint32_t index) {
    const Piece& piece = wall.geometry->pieces[index];
    const double seconds =
        pose.nearest(piece, course.at).distance <= radius + hair
            ? 0
            : time_to_piece(course, wall, pose, piece, now_, radius, horizon).seconds;
    work_ += 8;
    if (seconds >= soonest) return;
    soonest = seconds;
    first = index;
  });
  if (soonest == 0) return report_wall_overlap(ball, slot, first, false);
  if (soonest == never) return;
  queue_.push({now_ + soonest, ball, slot, flights_.stamp(ball), first, Event::Kind::wall_overlap});
}

void Impacts::report_wall_overlap(std::uint32_t ball, std::uint32_t slot, std::uint32_t piece,
                                  bool begins) {
  const Wall& wall = model_.walls[slot];
  const Motion course = motion(ball);
  const WallApproach approach(course, wall.pose(now_), wall.geometry->pieces[piece]);
  model_.log_wall({.kind = Hit::Kind::overlap,
                   .time = now_,
                   .at = course.at - approach.nearest.normal * balls_.radius[ball],
                   .normal = approach.nearest.normal,
                   .speed = std::abs(approach.closing)},
                  ball, slot, begins);
}

void Impacts::sense_escape(std::uint32_t ball, const Motion& course, std::uint32_t slot,
                           double horizon) {
  const Wall& wall = model_.walls[slot];
  const auto* ring = std::get_if<Ring>(&wall.def.shape);
  if (ring == nullptr) return;
  Motion relative =
      course.relative_to({wall.place(now_), wall.moves(now_) ? wall.velocity : Vec2{}});
  double inside_from = 0;
  if (length(relative.at) >= ring->radius) {
    inside_from = time_to_disc(relative, ring->radius * (1 - touching_share), horizon).seconds;
    if (inside_from == never) return;
    relative = relative.after(inside_from);
  }
  const Arrival arrival = time_to_leave_disc(relative, ring->radius, horizon - inside_from);
  if (arrival.seconds == never || !arrival.touches) return;
  queue_.push({now_ + inside_from + arrival.seconds, ball, slot, flights_.stamp(ball), 0,
               Event::Kind::escape});
}

void Impacts::report_escape(std::uint32_t ball, std::uint32_t slot) {
  const Wall& wall = model_.walls[slot];
  const Motion course = motion(ball);
  const Vec2 normal = nearest_disc(course.at - wall.place(now_), 0).normal;
  model_.log_wall({.kind = Hit::Kind::escape,
                   .time = now_,
                   .at = course.at,
                   .normal = normal,
                   .speed = std::abs(dot(normal, course.velocity - wall.velocity))},
                  ball, slot);
}

}  // namespace carom::physics
