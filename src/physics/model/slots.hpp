#pragma once

#include <algorithm>
#include <carom/definitions.hpp>
#include <cstdint>
#include <vector>

#include "base/hash.hpp"
#include "physics/order.hpp"

namespace carom::physics {

/// Gives out handles, and remembers the order in which it did.
template <typename Id>
class Slots {
 public:
  Id take() {
    if (free_.empty()) {
      free_.push_back(static_cast<std::uint32_t>(entries_.size()));
      entries_.emplace_back();
    }
    const std::uint32_t slot = free_.back();
    free_.pop_back();
    entries_[slot] = {++taken_, entries_[slot].generation + 1};
    if (by_age_.size() > 2 * count())
      std::erase_if(by_age_, [this](Id old) { return !contains(old); });
    return by_age_.emplace_back(id(slot));
  }
  void release(std::uint32_t slot) {
    entries_[slot].serial = 0;
    free_.push_back(slot);
  }

  void trim() {
    entries_.shrink_to_fit();
    by_age_.shrink_to_fit();
  }

  [[nodiscard]] bool used(std::uint32_t slot) const { return entries_[slot].serial != 0; }
  [[nodiscard]] bool contains(Id handle) const {
    return handle.slot < entries_.size() && used(handle.slot) && id(handle.slot) == handle;
  }
  [[nodiscard]] Id id(std::uint32_t slot) const { return {slot, entries_[slot].generation}; }
  /// Greater for what was made later.
  [[nodiscard]] std::uint64_t serial(std::uint32_t slot) const { return entries_[slot].serial; }
  [[nodiscard]] std::size_t count() const { return entries_.size() - free_.size(); }
  /// Every slot is below this.
  [[nodiscard]] std::size_t capacity() const { return entries_.size(); }

  void sort_by_age(std::vector<Id>& handles) const {
    put_in_order(handles, [this](Id a, Id b) { return serial(a.slot) < serial(b.slot); });
  }
  /// Visits each slot that is in use, oldest first. It may be released meanwhile.
  template <typename Visit>
  void each(Visit visit) const {
    for (const Id handle : by_age_) {
      if (contains(handle)) visit(handle.slot);
    }
  }
  /// The handles of the slots from `first` on, oldest first.
  [[nodiscard]] std::vector<Id> all(std::uint32_t first = 0) const {
    std::vector<Id> handles;
    handles.reserve(count());
    each([&](std::uint32_t slot) {
      if (slot >= first) handles.push_back(id(slot));
    });
    return handles;
  }

  void hash(Hasher& hasher) const {
    for (const Slot& entry : entries_) hasher.add(entry.serial);
    for (const std::uint32_t slot : free_) hasher.add(slot);
  }

 private:
  struct Slot {
    std::uint64_t serial = 0;  // 0 while free
    std::uint32_t generation = 0;
  };

  std::vector<Slot> entries_;
  std::vector<Id> by_age_;  // with some that have been released
  std::vector<std::uint32_t> free_;
  std::uint64_t taken_ = 0;
};

}  // namespace carom::physics
