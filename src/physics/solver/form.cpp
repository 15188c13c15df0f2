// How a tick's islands are formed. Bodies and contacts go in order of age, so that an island's
// arithmetic owes nothing to the rows or the search, which far things change.

#include <numeric>

#include "physics/order.hpp"
#include "physics/sets.hpp"
#include "physics/solver/sleep.hpp"

namespace carom::physics {
namespace {

std::uint32_t node_of(const Model& model, std::uint32_t wall) {
  if (!model.walls[wall].movable()) return none;
  return static_cast<std::uint32_t>(model.balls.slots.capacity()) + wall;
}

std::uint32_t node_of(const Model& model, const TieEnd& end) {
  if (end.wall) return node_of(model, end.wall.slot);
  return model.free_ball(end) == none ? none : end.ball.slot;
}

}  // namespace

/// Joins the nodes of each contact and tie, and lists all that have any, oldest first.
void Islands::list_nodes(const Model& model) {
  const Slots<BallId>& slots = model.balls.slots;
  parent_.resize(slots.capacity() + model.walls.slots().capacity(), none);
  nodes_.clear();
  const auto join = [this](std::uint32_t a, std::uint32_t b) {
    for (const std::uint32_t node : {a, b}) {
      if (node != none && parent_[node] == none) nodes_.push_back(parent_[node] = node);
    }
    if (a == none || b == none) return;
    a = root_of(parent_, a);
    b = root_of(parent_, b);
    parent_[std::max(a, b)] = std::min(a, b);
  };
  for (const Contact& contact : model.contacts.all)
    join(contact.a, contact.on_wall() ? node_of(model, contact.b) : contact.b);
  for (const std::uint32_t slot : ties)
    join(node_of(model, model.ties[slot].def.from), node_of(model, model.ties[slot].def.to));
  std::erase_if(nodes_, [&](std::uint32_t node) { return node >= slots.capacity(); });
  if (8 * nodes_.size() > slots.count()) {
    nodes_.clear();
    slots.each([&](std::uint32_t slot) {
      if (parent_[slot] != none) nodes_.push_back(slot);
    });
  } else {
    put_in_order(nodes_, [&](auto a, auto b) { return slots.serial(a) < slots.serial(b); });
  }
  for (const std::uint32_t slot : model.walls.moving()) {
    const std::uint32_t node = node_of(model, slot);
    if (node == none) continue;
    if (parent_[node] == none) parent_[node] = node;
    nodes_.push_back(node);
  }
}

/// Counting sorts by the second body and then the first, which also groups the contacts by island.
/// A ball's contacts with walls come in order already.
void Islands::sort_contacts(const Model& model) {
  const std::size_t count = model.contacts.all.size();
  for (auto* counts : {&counts_, &others_}) counts->assign(system.bodies.size() + 1, 0);
  supports.assign(system.bodies.size(), 0);
  contacts_.resize(count);
  unsorted_.resize(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    const Contact& contact = model.contacts[i];
    const std::uint32_t a = of_node_[contact.a];
    const std::uint32_t b = contact.on_wall() ? 0 : of_node_[contact.b];
    if (b == 0) all[residents[a].part].note_wall(model.walls[contact.b]);
    contacts_[i] = {i, a, b};
    ++counts_[a + 1];
    ++others_[b + 1];
    for (const std::uint32_t body : {a, b != 0 ? b : model.walls[contact.b].own_body()})
      supports[body] += contact.force > 0 ? 1 : 0;
  }
  for (auto* counts : {&counts_, &others_})
    std::partial_sum(counts->begin(), counts->end(), counts->begin());
  for (Island& island : all) {
    Part& part = parts[island.first];
    part.contacts = {counts_[part.bodies.first], counts_[part.bodies.last]};
    island.contacts = part.contacts.size();
  }
  for (const ContactEnds& ends : contacts_) unsorted_[others_[ends.b]++] = ends;
  for (const ContactEnds& ends : unsorted_) contacts_[counts_[ends.a]++] = ends;
}

void Islands::form(Model& model, const BroadPhase& broad) {
  Balls& balls = model.balls;
  if (body_of_.size() == balls.size()) {
    for (const Body& body : system.bodies) {
      if (body.ball != none) body_of_[body.ball] = 0;
    }
  } else {
    body_of_.assign(balls.size(), 0);
  }
  system.clear();
  all.clear();
  parts.clear();
  piles_in_use_ = 0;
  residents.assign(1, {});
  ties.clear();
  model.ties.slots().each([&](std::uint32_t slot) {
    const TieDef& tie = model.ties[slot].def;
    if (node_of(model, tie.from) != node_of(model, tie.to)) ties.push_back(slot);
  });
  if (model.contacts.empty() && ties.empty() && model.walls.moving().empty()) return;
  list_nodes(model);
  if (nodes_.empty()) return;

  // Islands are numbered by their oldest members, and bodies by island.
  of_node_.resize(parent_.size());
  counts_.resize(nodes_.size());
  for (const std::uint32_t node : nodes_) of_node_[node] = none;
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    std::uint32_t& island = of_node_[root_of(parent_, nodes_[i])];
    if (island == none) island = start_island(0);
    ++parts[counts_[i] = island].bodies.last;
  }
  std::uint32_t next = 1;
  for (Part& part : parts) {
    const std::uint32_t count = part.bodies.last - part.bodies.first;
    part.bodies = {next, next};
    next += count;
  }
  residents.resize(next);
  others_.resize(next);
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    const std::uint32_t body = of_node_[nodes_[i]] = parts[counts_[i]].bodies.last++;
    residents[body].part = counts_[i];
    others_[body] = nodes_[i];
    parent_[nodes_[i]] = none;
  }
  for (std::uint32_t body = 1; body < next; ++body) {
    Island& island = all[residents[body].part];
    island.asleep = true;
    if (others_[body] < balls.slots.capacity()) {
      const std::uint32_t ball = balls.index_of_slot[others_[body]];
      body_of_[ball] = system.add_ball(model, ball, {balls.at(ball), balls.velocity(ball)},
                                       balls.spin[ball], tick_seconds);
      residents[body].fence = broad.sweep(ball);
      island.mass += balls.mass[ball];
      continue;
    }
    const auto slot = static_cast<std::uint32_t>(others_[body] - balls.slots.capacity());
    Wall& wall = model.walls[slot];
    wall.body = system.add_wall(model, slot, wall.progress(0), tick_seconds);
    island.mass += *wall.def.mount.mass;
    ++island.walls;
  }
  sort_contacts(model);

  // The ties are in order of age, which a counting sort by island keeps.
  const auto owner = [&](std::uint32_t slot) {
    const TieDef& tie = model.ties[slot].def;
    return residents[std::max(body_of(model, tie.from), body_of(model, tie.to))].part;
  };
  for (const std::uint32_t slot : ties) ++all[owner(slot)].ties;
  next = 0;
  for (const Island& island : all) {
    parts[island.first].ties = {next, next};
    next += island.ties;
  }
  others_ = ties;
  for (const std::uint32_t slot : others_) {
    Island& island = all[owner(slot)];
    ties[parts[island.first].ties.last++] = slot;
    for (const TieEnd* end : {&model.ties[slot].def.from, &model.ties[slot].def.to}) {
      if (!end->wall) continue;
      island.note_wall(model.walls[end->wall.slot]);
      island.towed = island.towed || model.walls[end->wall.slot].driven();
    }
  }
  for (Island& island : all) decide_sleep(model, *this, island);
}

}  // namespace carom::physics
