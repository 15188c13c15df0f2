#include "physics/resting/pile_layout.hpp"

#include <bit>

namespace carom::physics {
namespace {

constexpr std::uint32_t balls_in_strip = 2048;
constexpr std::uint32_t most_strips = 32;
/// A place in the list of balls is kept with its strip in the bits above these.
constexpr std::uint32_t strip_shift = 24;

}  // namespace

void PileLayout::cut(std::span<const std::uint32_t> balls, std::span<const Contact> contacts) {
  const auto count = static_cast<std::uint32_t>(balls.size());
  const std::uint32_t strips = std::min(most_strips, std::bit_floor(count / balls_in_strip | 1U));
  parts_.assign(strips + 1, {});
  for (std::uint32_t strip = 0; strip < strips; ++strip) {
    const Rows own = Rows::part(strip, strips, count);
    parts_[strip].balls = own;
    for (std::uint32_t i = own.first; i < own.last; ++i) {
      place_of_[balls[i]] = (strip << strip_shift) | (i - own.first);
    }
  }

  std::array<std::uint32_t, most_strips + 1> sizes{};
  std::array<std::uint32_t, most_strips + 1> walls{};
  part_of_.resize(contacts.size());
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    const Contact& contact = contacts[i];
    std::uint32_t part = place_of_[contact.a] >> strip_shift;
    if (contact.on_wall()) {
      ++walls[part];
    } else if (place_of_[contact.b] >> strip_shift != part) {
      part = strips;
    }
    part_of_[i] = static_cast<std::uint8_t>(part);
    ++sizes[part];
  }

  std::uint32_t bodies = 0;
  std::uint32_t seats = 0;
  for (std::uint32_t i = 0; i <= strips; ++i) {
    Part& part = parts_[i];
    // With a spare for empty lanes, and to a whole cache line.
    const std::uint32_t size = (part.balls.last - part.balls.first + walls[i] + 4) / 4 * 4;
    part.bodies = {bodies, bodies + size};
    part.contacts = {seats, seats};
    bodies += size;
    seats += sizes[i];
  }
  used_.assign(bodies, 0);
  seats_.resize(contacts.size());
  for (std::uint32_t i = 0; i < contacts.size(); ++i) {
    seats_[parts_[part_of_[i]].contacts.last++].contact = i;
  }
}

/// Gives each contact the first colour that neither of its balls has, and keeps it in `lane`.
void PileLayout::colour(const Part& part, std::span<const Contact> contacts, Counts& counts) {
  const auto body = [this](std::uint32_t ball) {
    const std::uint32_t place = place_of_[ball];
    return parts_[place >> strip_shift].bodies.first + (place & ((1U << strip_shift) - 1));
  };
  constexpr std::uint32_t overflows = (1U << (ball_colours - 1)) | (1U << (colours - 1));
  std::uint32_t wall_body = part.bodies.first + part.balls.last - part.balls.first;
  counts = {};
  for (std::uint32_t i = part.contacts.first; i < part.contacts.last; ++i) {
    Seat& seat = seats_[i];
    const Contact& contact = contacts[seat.contact];
    seat.body_a = body(contact.a);
    seat.body_b = contact.on_wall() ? wall_body++ : body(contact.b);
    std::uint32_t taken = (used_[seat.body_a] | used_[seat.body_b]) & ~overflows;
    if (contact.on_wall()) taken |= (1U << ball_colours) - 1;
    seat.lane = static_cast<std::uint32_t>(std::countr_one(taken));
    used_[seat.body_a] |= 1U << seat.lane;
    used_[seat.body_b] |= 1U << seat.lane;
    counts[seat.lane] += (overflows >> seat.lane & 1U) != 0 ? PileBatch::width : 1;
  }
}

/// `counts` holds the first lane of each colour.
void PileLayout::seat(const Part& part, Counts& counts) {
  for (std::uint32_t i = part.contacts.first; i < part.contacts.last; ++i) {
    const std::uint32_t own = seats_[i].lane;
    seats_[i].lane = counts[own];
    counts[own] += own == ball_colours - 1 || own == colours - 1 ? PileBatch::width : 1;
  }
}

void PileLayout::arrange(std::uint32_t ball_count, std::span<const std::uint32_t> balls,
                         std::span<const Contact> contacts, const Workers& workers) {
  place_of_.resize(ball_count);
  cut(balls, contacts);
  counts_.resize(parts_.size());
  const std::size_t strips = parts_.size() - 1;
  workers.run(strips, [&](std::size_t i) { colour(parts_[i], contacts, counts_[i]); });
  std::fill(used_.begin(), used_.end(), 0);
  colour(parts_.back(), contacts, counts_.back());

  std::uint32_t batches = 0;
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    parts_[i].batches.first = batches;
    for (std::uint32_t& count : counts_[i]) {
      const std::uint32_t needed = (count + PileBatch::width - 1) / PileBatch::width;
      count = batches * PileBatch::width;
      batches += needed;
    }
    parts_[i].batches.last = batches;
    seat(parts_[i], counts_[i]);
  }
}

}  // namespace carom::physics
