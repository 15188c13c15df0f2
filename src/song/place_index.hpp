#pragma once

#include <carom/vec2.hpp>
#include <cmath>
#include <cstdint>
#include <unordered_map>
#include <vector>

namespace carom {

/// Places in the plane, numbered as they are added, of which the newest can be taken back. Asking
/// what is near costs the same however many there are.
class PlaceIndex {
 public:
  explicit PlaceIndex(double reach) : reach_(reach) {}

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] Vec2 operator[](std::size_t index) const { return entries_[index].at; }

  void add(Vec2 at) {
    std::size_t& newest = newest_.try_emplace(cell_of(at), none).first->second;
    entries_.push_back({at, newest});
    newest = entries_.size() - 1;
  }

  void keep_first(std::size_t count) {
    for (; entries_.size() > count; entries_.pop_back()) {
      const Chained& entry = entries_.back();
      if (entry.older == none) {
        newest_.erase(cell_of(entry.at));
      } else {
        newest_[cell_of(entry.at)] = entry.older;
      }
    }
  }

  /// Whether `test(index)` holds of any place within the reach of `at`. It may be asked of some
  /// that are further off.
  template <typename Test>
  [[nodiscard]] bool any_near(Vec2 at, const Test& test) const {
    for (const double down : {-reach_, reach_}) {
      for (const double across : {-reach_, reach_}) {
        const auto cell = newest_.find(cell_of(at + Vec2{across, down}));
        if (cell == newest_.end()) continue;
        for (std::size_t index = cell->second; index != none; index = entries_[index].older) {
          if (test(index)) return true;
        }
      }
    }
    return false;
  }

 private:
  static constexpr std::size_t none = SIZE_MAX;

  struct Chained {
    Vec2 at;
    std::size_t older = none;  // in the same cell
  };

  /// Cells are two reaches wide, so four of them cover any reach.
  [[nodiscard]] std::int64_t cell_of(Vec2 at) const {
    const auto whole = [this](double place) {
      return static_cast<std::int64_t>(std::floor(place / (2 * reach_)));
    };
    return whole(at.y) * 1'000'000'007 + whole(at.x);
  }

  double reach_;
  std::vector<Chained> entries_;
  std::unordered_map<std::int64_t, std::size_t> newest_;  // only looked up, never walked
};

}  // namespace carom
