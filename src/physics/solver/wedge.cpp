#include "physics/solver/wedge.hpp"

#include <numeric>

#include "physics/sets.hpp"
#include "physics/solver/contact_finder.hpp"

namespace carom::physics {
namespace {

/// Px/s: the power that a wall puts in through a contact, friction included, or through a tie, over
/// its force.
double drive(const Constraint& c) { return c.wall == none ? 0 : c.work() / std::abs(c.impulse); }

std::uint32_t body_of(const Constraint& grounded) {
  return std::max(grounded.a.body, grounded.b.body);
}

/// Of a driven wall at `pose`, against the wall of another contact, where that touches its ball.
Vec2 velocity_against(const Pose& pose, const Constraint& end, const Model& model,
                      const System& system, double time) {
  const Vec2 at = system.aims[end.a.body].middle - end.normal * end.small;
  return pose.velocity_at(at) - model.walls[end.wall].pose(time).velocity_at(at);
}

/// Whether a ball has no room among others or between walls, or its rod or string is forced out.
bool is_strained(const Model& model, std::uint32_t ball) {
  const double most = no_room_share * model.balls.radius[ball];
  const auto pinches = [&](const Contact& own) { return own.excess > most; };
  const auto is_out = [&](std::uint32_t slot) {
    const TieState& tie = model.ties[slot];
    return tie.def.kind != TieDef::Kind::spring && std::abs(tie.stretch + tie.excess) > most;
  };
  const auto& ties = model.ties.of_ball(model.balls.slot[ball]);
  return model.balls.is_crushed(ball) ||
         model.contacts.find_on_walls(model.balls.slot[ball], pinches) != none ||
         std::any_of(ties.begin(), ties.end(), is_out);
}

}  // namespace

void keep_stalled(Model& model, const System& system, const Constraint& c,
                  std::vector<std::uint32_t>& walls) {
  if (c.kind != Constraint::Kind::wall) return;
  Wall& wall = model.walls[c.wall];
  const std::uint32_t ball = system.bodies[c.a.body].ball;
  if (!wall.driven() || wall.changed || tries_again(wall.stalled_ticks) ||
      !is_strained(model, ball))
    return;
  const Approach approach({model.balls.at(ball)}, c.small, wall.pose(0),
                          wall.geometry->pieces[c.piece]);
  if (approach.closing <= still_speed) return;
  wall.stall(0);
  walls.push_back(c.wall);
}

void Wedge::clear() {
  links_.clear();
  ends_.clear();
  push_ = strongest_ = speed_ = mass_ = momentum_ = weight_ = borne_ = squirt_ = 0;
  tow_ = on_walls_ = hardest_ = 0;
}

void Wedge::add(const System& system, Constraint& c) {
  if (c.kind == Constraint::Kind::spring) weight_ += std::abs(c.impulse);
  if (c.impulse == 0 || c.kind == Constraint::Kind::spring) return;
  if (!c.grounded()) link(c.a.body, c.b.body, std::abs(c.impulse));
  if (system.bodies[c.a.body].ball != none && system.bodies[c.b.body].ball != none) return;
  ends_.push_back(&c);
  if (c.is_contact()) {
    on_walls_ += c.impulse;
    hardest_ = std::max(hardest_, c.impulse);
  }
  if (drive(c) <= still_speed) return;
  speed_ = std::max(speed_, drive(c));
  (c.is_tie() ? tow_ : push_) += std::abs(c.impulse);
  if (!c.is_tie()) strongest_ = std::max(strongest_, c.impulse);
}

void Wedge::weigh(const Model& model, const System& system, std::uint32_t body, Vec2 falling) {
  const auto [ball, wall, inverse_mass, radius] = system.bodies[body];
  const double mass = ball != none ? 1 / inverse_mass : *model.walls[wall].def.mount.mass;
  // Px that its mass moves for each unit of its freedom, which for a wall may be a degree.
  const double lever = ball != none ? 1 : std::sqrt(1 / (inverse_mass * mass));
  const Aim& aim = system.aims[body];
  mass_ += mass;
  momentum_ += mass * lever * length(aim.start);
  weight_ += mass * lever * length(falling);
  const double speed = length(aim.velocity);
  if (speed > length(aim.start + falling)) squirt_ = std::max(squirt_, lever * speed);
  const double borne = mass * lever * length(aim.velocity - aim.start - falling);
  borne_ += borne;
  if (ball != none) return;

  // A wall with a mass ends a chain where its pivot or its rail takes the push.
  const auto meets = [body](const Constraint* c) {
    return !c->grounded() && (c->a.body == body || c->b.body == body);
  };
  double pushed = 0;
  for (const Constraint* end : ends_) pushed += meets(end) ? std::abs(end->impulse) : 0;
  if (borne > giving_share * pushed) std::erase_if(ends_, meets);
}

bool Wedge::stall(Model& model, const System& system, double time,
                  std::vector<std::uint32_t>& walls) {
  const auto pushes = [](const Constraint* c) {
    return drive(*c) > still_speed && (c->is_tie() || c->wall_speed > still_speed);
  };
  const std::size_t before = walls.size();
  const auto root = [this](std::uint32_t body) { return root_of(parent_, body); };
  parent_.resize(system.bodies.size());
  std::iota(parent_.begin(), parent_.end(), 0U);
  for (const Push& link : links_) {
    if (link.impulse >= strong()) parent_[root(link.a)] = root(link.b);
  }
  std::erase_if(ends_, [&](const Constraint* c) { return std::abs(c->impulse) < strong(); });

  for (const Constraint* pusher : ends_) {
    if (!pushes(pusher) || std::find(walls.begin(), walls.end(), pusher->wall) != walls.end())
      continue;
    const Pose pose = model.walls[pusher->wall].pose(time);
    // The power that the chain's other ends would take from balls that moved with the wall. Walls
    // that move as one body take none.
    double resisted = 0;
    double scale = 0;
    for (const Constraint* end : ends_) {
      if (root(body_of(*end)) != root(body_of(*pusher))) continue;
      if (end->kind != Constraint::Kind::wall) {  // a tie, or the stop of a wall that it pushes
        resisted += pusher->is_tie() ? 0 : std::abs(end->impulse) * drive(*pusher);
        continue;
      }
      const Vec2 velocity = velocity_against(pose, *end, model, system, time);
      // A tie may push its balls in any direction, as a crank's rod does.
      resisted +=
          end->impulse * (pusher->is_tie() ? length(velocity) : -dot(end->normal, velocity));
      scale += end->impulse * length(velocity);
    }
    if (resisted > parallel_sine * scale && resisted > still_speed * std::abs(pusher->impulse))
      walls.push_back(pusher->wall);
  }
  for (const std::uint32_t slot : std::span(walls).subspan(before)) {
    model.walls[slot].stall(time);
    model.limits.stall = model.limits.stall || !model.walls[slot].def.paddle;
  }
  return walls.size() > before;
}

bool Wedge::pinches() const {
  return std::any_of(ends_.begin(), ends_.end(), [&](const Constraint* pusher) {
    const auto opposes = [&](const Constraint* end) {
      const double closing = pusher->wall_speed + end->wall_speed;
      return end->kind == Constraint::Kind::wall && end->grounded() &&
             end->a.body == pusher->a.body && dot(end->normal, pusher->normal) < 0 &&
             closing > most_squirt * speed_ * std::abs(cross(end->normal, pusher->normal));
    };
    return pusher->kind == Constraint::Kind::wall && pusher->wall_speed > still_speed &&
           pusher->impulse > crushing_push() && std::any_of(ends_.begin(), ends_.end(), opposes);
  });
}

bool Wedge::moves_as_one(const Model& model, const System& system, double time) const {
  const auto on_wall = [](const Constraint* end) { return end->kind == Constraint::Kind::wall; };
  if (ends_.empty() || !std::all_of(ends_.begin(), ends_.end(), on_wall)) return false;
  const Pose pose = model.walls[ends_.front()->wall].pose(time);
  return std::all_of(ends_.begin(), ends_.end(), [&](const Constraint* end) {
    return length(velocity_against(pose, *end, model, system, time)) <= closing_share * speed_;
  });
}

bool Wedge::slip(System& system) {
  bool any = false;
  for (Constraint* end : ends_) {
    if (end->surface.friction == 0) continue;
    system.apply(*end, 0, -end->rub);
    end->surface.friction = 0;
    any = true;
  }
  return any;
}

}  // namespace carom::physics
