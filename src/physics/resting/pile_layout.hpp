#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "physics/kernels/kernels.hpp"
#include "physics/resting/contacts.hpp"

namespace carom::physics {

/// Arranges a pile so that no two vector lanes, and no two threads, ever share a ball.
///
/// The balls, which lie in memory roughly in order of place, are cut into strips. A strip's own
/// contacts are coloured, and each colour is packed into batches. The contacts between strips form
/// one more part, the seam, which is solved by itself.
class PileLayout {
 public:
  struct Part {
    Rows balls;   // places in the list of balls
    Rows bodies;  // a body for each ball, then for each contact with a wall, then spares
    Rows batches;
    Rows contacts;  // places among the seats
  };
  /// Where a contact is solved.
  struct Seat {
    std::uint32_t contact = 0;
    std::uint32_t lane = 0;  // counted over all batches
    std::uint32_t body_a = 0, body_b = 0;
  };

  /// `balls` are in order of row.
  void arrange(std::uint32_t ball_count, std::span<const std::uint32_t> balls,
               std::span<const Contact> contacts, const Workers& workers);

  /// The strips, and last the seam.
  [[nodiscard]] std::span<const Part> parts() const { return parts_; }
  [[nodiscard]] std::span<const Seat> seats(const Part& part) const {
    return std::span(seats_).subspan(part.contacts.first, part.contacts.last - part.contacts.first);
  }

 private:
  /// Colours for contacts between balls, then for those with walls, which so come last. The last of
  /// each holds what no other can, one contact to a batch.
  static constexpr std::uint32_t ball_colours = 24, colours = 32;
  using Counts = std::array<std::uint32_t, colours>;

  void cut(std::span<const std::uint32_t> balls, std::span<const Contact> contacts);
  void colour(const Part& part, std::span<const Contact> contacts, Counts& counts);
  void seat(const Part& part, Counts& counts);

  std::vector<Part> parts_;
  std::vector<Counts> counts_;
  std::vector<Seat> seats_;
  std::vector<std::uint32_t> place_of_;  // by ball
  std::vector<std::uint32_t> used_;      // by body: a bit for each colour that it is in
  std::vector<std::uint8_t> part_of_;    // by contact
};

}  // namespace carom::physics
