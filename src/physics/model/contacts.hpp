#pragma once

#include <cstdint>
#include <vector>

#include "base/hash.hpp"
#include "physics/tolerances.hpp"

namespace carom::physics {

/// A pair that the solver keeps apart: two balls, or a ball and a piece of wall.
struct Contact {
  std::uint32_t a = 0;         // a ball's slot; of two, the older's
  std::uint32_t b = 0;         // the other ball's slot, or the wall's
  std::uint32_t piece = none;  // none between balls
  std::uint32_t next = none;   // in its list
  std::uint32_t place = none;  // among the solver's constraints, or its lanes
  float force = 0, rub = 0;    // along the normal and the tangent; the next solve starts from them
  float sunk = 0;              // px of overlap that the solver has made, and pushes out again
  float excess = 0;            // px of overlap from any other cause, which only moving undoes
  bool in_lane = false;
  bool crowd = false;    // it may be apart, and the solver makes it bounce
  bool fast = false;     // enough to bounce, as the tick begins
  bool touched = false;  // its meeting has been reported
  bool severed = false;  // a blow has given it back to the impacts

  [[nodiscard]] bool on_wall() const { return piece != none; }
};

/// The contacts of one tick.
class Contacts {
 public:
  [[nodiscard]] bool empty() const { return all.empty(); }

  /// The index of the contact of the balls in two slots, of which the first is the older; or none.
  [[nodiscard]] std::uint32_t find(std::uint32_t a, std::uint32_t b) const {
    return find_in(list_of(a, b), [b](const Contact& contact) { return contact.b == b; });
  }
  /// That of a ball's contact with a wall that passes `test`.
  template <typename Test>
  [[nodiscard]] std::uint32_t find_on_walls(std::uint32_t a, Test test) const {
    return find_in(a * lists_per_ball, test);
  }
  std::uint32_t add(const Contact& contact) {
    const std::size_t list = list_of(contact);
    if (list >= first_.size()) first_.resize((contact.a + 1) * lists_per_ball, none);
    all.push_back(contact);
    all.back().next = first_[list];
    return first_[list] = static_cast<std::uint32_t>(all.size() - 1);
  }
  void clear() {
    for (const Contact& contact : all) first_[list_of(contact)] = none;
    all.clear();
  }
  Contact& operator[](std::uint32_t index) { return all[index]; }
  const Contact& operator[](std::uint32_t index) const { return all[index]; }

  /// As a sum, for their order changes no result.
  void hash(Hasher& hasher) const {
    std::uint64_t sum = 0;
    for (const Contact& contact : all) {
      Hasher own;
      for (const auto part : {contact.a, contact.b, contact.piece}) own.add(part);
      for (const double part : {contact.force, contact.rub, contact.sunk}) own.add(part);
      own.add(contact.severed);
      sum += own.digest();
    }
    hasher.add(sum);
  }

  std::vector<Contact> all;

 private:
  /// One for the walls, and so many for other balls that most searches end at their first contact.
  static constexpr std::size_t lists_per_ball = 8;

  static std::size_t list_of(std::uint32_t a, std::uint32_t b) {
    return a * lists_per_ball + 1 + b % (lists_per_ball - 1);
  }
  static std::size_t list_of(const Contact& contact) {
    return contact.on_wall() ? contact.a * lists_per_ball : list_of(contact.a, contact.b);
  }
  template <typename Test>
  [[nodiscard, gnu::always_inline]] std::uint32_t find_in(std::size_t list, Test test) const {
    std::uint32_t at = list < first_.size() ? first_[list] : none;
    while (at != none && !test(all[at])) at = all[at].next;
    return at;
  }

  std::vector<std::uint32_t> first_;  // by list
};

}  // namespace carom::physics
