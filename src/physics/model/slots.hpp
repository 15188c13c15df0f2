#pragma once

#include <algorithm>
#include <carom/definitions.hpp>
#include <cstdint>
#include <vector>

#include "base/hash.hpp"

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
    entries_[slot].serial = ++taken_;
    ++entries_[slot].generation;
    return id(slot);
  }
  void release(std::uint32_t slot) {
    entries_[slot].serial = 0;
    free_.push_back(slot);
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
    const auto older = [this](Id a, Id b) { return serial(a.slot) < serial(b.slot); };
    if (!std::is_sorted(handles.begin(), handles.end(), older)) {
      std::sort(handles.begin(), handles.end(), older);
    }
  }
  /// The handles of the slots from `first` on, oldest first.
  [[nodiscard]] std::vector<Id> all(std::uint32_t first = 0) const {
    std::vector<Id> handles;
    handles.reserve(count());
    for (std::uint32_t slot = first; slot < entries_.size(); ++slot) {
      if (used(slot)) handles.push_back(id(slot));
    }
    sort_by_age(handles);
    return handles;
  }

  void hash(Hasher& hasher) const {
    for (const Entry& entry : entries_) hasher.add(entry.serial);
    for (const std::uint32_t slot : free_) hasher.add(slot);
  }

 private:
  struct Entry {
    std::uint64_t serial = 0;  // 0 while free
    std::uint32_t generation = 0;
  };

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> free_;
  std::uint64_t taken_ = 0;
};

}  // namespace carom::physics
