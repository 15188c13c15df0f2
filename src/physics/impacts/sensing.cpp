#include "physics/impacts/sensing.hpp"

#include "physics/impacts/impact_time.hpp"

namespace carom::physics {
namespace {

/// One that ended the last tick on the line has escaped already.
bool was_within(const Wall& ring, Vec2 point) {
  return Disc{ring.last_stance.at, ring.last_stance.radius - sensing_hair}.holds(point);
}

}  // namespace

void sense_pair(Model& model, const Courses& courses, EventQueue& queue, std::uint32_t one,
                std::uint32_t other, double now) {
  // Which of them a search comes upon first depends on far things.
  const auto [a, b] = model.balls.by_age(one, other);
  const Motion relative = courses.motion(a, now).relative_to(courses.motion(b, now));
  const double contact = model.balls.radius[a] + model.balls.radius[b];
  Event event{now, a, b, courses.stamp(a), courses.stamp(b), Event::Kind::balls_overlap};
  if (length(relative.at) <= contact + sensing_hair) return report(model, courses, event, false);
  event.time +=
      time_to_disc(relative, contact, std::min(courses.until(a), courses.until(b)) - now).seconds;
  if (event.time != never) queue.push(event);
}

bool sense_wall(Model& model, const Courses& courses, EventQueue& queue, std::uint32_t ball,
                std::uint32_t slot, double now, double horizon) {
  const Wall& wall = model.walls[slot];
  const Pose pose = wall.pose(now);
  const Motion course = courses.motion(ball, now);
  const double radius = model.balls.radius[ball];
  Event event{now, ball, slot, courses.stamp(ball), 0, Event::Kind::wall_overlap};
  double soonest = wall.geometry->encloses(pose.to_local(course.at)) ? 0 : never;
  const Disc disc = course.sweep(radius + sensing_hair, horizon);
  pieces_near(wall, pose, horizon, disc.centre, disc.radius, [&](std::uint32_t index) {
    if (soonest == 0) return;
    const Piece& piece = wall.geometry->pieces[index];
    const double seconds =
        pose.nearest(piece, course.at).distance <= radius + sensing_hair
            ? 0
            : time_to_piece(course, wall, pose, piece, now, radius, horizon).seconds;
    if (seconds >= soonest) return;
    soonest = seconds;
    event.detail = index;
  });
  event.time += soonest;
  if (soonest == 0) {
    report(model, courses, event, false);
  } else if (soonest != never) {
    queue.push(event);
  }
  return soonest == 0;
}

bool may_escape(const Wall& wall, const Disc& room) {
  const auto [centre, radius] = wall.circle();
  return radius > 0 && std::abs(length(room.centre - centre) - radius) <= room.radius + wall.drift;
}

void sense_stepped_rings(Model& model) {
  if (!model.watches_escapes) return;
  for (const std::uint32_t slot : model.walls.changed()) {
    const Wall& ring = model.walls[slot];
    const Disc circle = ring.circle();
    if (!ring.stepped() || circle.radius == 0) continue;
    for (std::uint32_t ball = 0; ball < model.balls.size(); ++ball) {
      const Vec2 at = model.balls.at(ball);
      if (!circle.contains({at, sensing_hair}) && was_within(ring, at) &&
          !model.balls.is(ball, Balls::held))
        model.note_escape(ball, slot, 0);
    }
  }
}

void sense_escape(const Model& model, const Courses& courses, EventQueue& queue, std::uint32_t ball,
                  std::uint32_t slot, double now, double horizon) {
  const Wall& wall = model.walls[slot];
  const Disc ring = wall.circle();
  // One that the ring has just stepped over, and that outruns it, was never back inside.
  const Vec2 start = model.balls.at(ball);
  if (wall.stepped() && ring.holds(start) && !was_within(wall, start)) return;
  Motion relative = courses.motion(ball, now).relative_to(wall.course.after(now - wall.since));
  double inside_from = 0;
  if (length(relative.at) >= ring.radius) {
    inside_from = time_to_disc(relative, ring.radius * (1 - touching_share), horizon).seconds;
    if (inside_from == never) return;
    relative = relative.after(inside_from);
  }
  const Arrival arrival = time_to_leave_disc(relative, ring.radius, horizon - inside_from);
  if (arrival.seconds == never || !arrival.touches) return;
  queue.push({now + inside_from + arrival.seconds, ball, slot, courses.stamp(ball), 0,
              Event::Kind::escape});
}

void report(Model& model, const Courses& courses, const Event& event, bool begins) {
  const bool of_balls = event.kind == Event::Kind::balls_overlap;
  const bool escapes = event.kind == Event::Kind::escape;
  const Hit bare{.kind = escapes ? Hit::Kind::escape : Hit::Kind::overlap, .time = event.time};
  Hit* const hit = of_balls ? model.log_balls(bare, event.a, event.b, begins)
                            : model.log_wall(bare, event.a, event.b, begins);
  if (hit != nullptr) describe(*hit, model, courses, event);
}

void describe(Hit& hit, const Model& model, const Courses& courses, const Event& event) {
  const Motion course = courses.motion(event.a, event.time);
  const double radius = model.balls.radius[event.a];
  const bool escapes = event.kind == Event::Kind::escape;
  const auto set = [&](const Approach& approach) {
    hit.at = course.at - approach.normal * (escapes ? 0 : radius);
    hit.normal = approach.normal;
    hit.speed = std::abs(approach.closing);
  };
  if (event.kind == Event::Kind::balls_overlap)
    return set({course.relative_to(courses.motion(event.b, event.time)), radius, radius});
  const Wall& wall = model.walls[event.b];
  if (escapes) {
    set({course.relative_to(wall.course.after(event.time - wall.since)), radius, radius});
  } else {
    set({course, radius, wall.pose(event.time), wall.geometry->pieces[event.detail]});
  }
}

}  // namespace carom::physics
