#pragma once

// Algorithms on a whole list, since the web's standard library has no ranges. A `test` or a `part`
// is a function of an item, or a pointer to one of its members.

#include <cstddef>
#include <functional>
#include <iterator>
#include <type_traits>
#include <vector>

namespace carom {

/// The first item that passes, or null.
auto first_where(auto&& list, const auto& test) -> decltype(&*std::begin(list)) {
  for (auto& item : list) {
    if (std::invoke(test, item)) return &item;
  }
  return nullptr;
}

/// The first item whose `part` is `value`, or null.
auto find_by(auto&& list, const auto& part, const auto& value) {
  return first_where(list, [&](const auto& item) { return std::invoke(part, item) == value; });
}

bool any_of(const auto& list, const auto& test) { return first_where(list, test) != nullptr; }

bool all_of(const auto& list, const auto& test) {
  return !any_of(list, [&](const auto& item) { return !std::invoke(test, item); });
}

std::size_t count_where(const auto& list, const auto& test) {
  std::size_t count = 0;
  for (const auto& item : list) count += std::invoke(test, item) ? 1 : 0;
  return count;
}

/// From 0; the list's size if it lacks the item.
std::size_t place_in(const auto& list, const auto& item) {
  std::size_t place = 0;
  while (place < std::size(list) && list[place] != item) ++place;
  return place;
}

bool contains(const auto& list, const auto& item) { return place_in(list, item) < std::size(list); }

/// The `part` of each item; as an `Item`, if that is given.
template <typename Item = void>
auto mapped(const auto& list, const auto& part) {
  using Part = std::decay_t<decltype(std::invoke(part, *std::begin(list)))>;
  std::vector<std::conditional_t<std::is_void_v<Item>, Part, Item>> parts;
  parts.reserve(std::size(list));
  for (const auto& item : list) parts.emplace_back(std::invoke(part, item));
  return parts;
}

}  // namespace carom
