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
  std::uint32_t next = none;   // with the same `a`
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

  /// The index of a contact of the ball in slot `a` that passes `test`, or none.
  template <typename Test>
  [[nodiscard]] std::uint32_t find_if(std::uint32_t a, Test test) const {
    std::uint32_t at = a < first_.size() ? first_[a] : none;
    while (at != none && !test(all[at])) at = all[at].next;
    return at;
  }
  std::uint32_t add(const Contact& contact) {
    if (contact.a >= first_.size()) first_.resize(contact.a + 1, none);
    all.push_back(contact);
    all.back().next = first_[contact.a];
    return first_[contact.a] = static_cast<std::uint32_t>(all.size() - 1);
  }
  void clear() {
    for (const Contact& contact : all) first_[contact.a] = none;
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
  std::vector<std::uint32_t> first_;  // by slot
};

}  // namespace carom::physics
