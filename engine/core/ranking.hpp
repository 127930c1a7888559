// Sorts thousands of things by a number, several times faster than comparing them does.
#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace sprawl {

/// The indices of the keys, from the least key to the greatest. Equal ones keep their order.
[[nodiscard]] std::vector<std::uint32_t> ranked(std::span<const std::uint64_t> keys);

/// A key that rises with the number.
[[nodiscard]] constexpr std::uint64_t rank_key(double number) {
  constexpr std::uint64_t sign = std::uint64_t{1} << 63U;
  const auto bits = std::bit_cast<std::uint64_t>(number);
  return (bits & sign) != 0 ? ~bits : bits | sign;
}

/// As `std::ranges::stable_sort`, where `key` gives an unsigned integer. It is called once for
/// each.
template <class Item, class Key>
void sort_by_key(std::vector<Item>& items, Key key) {
  if (items.size() < 2) {
    return;
  }
  std::vector<std::uint64_t> keys;
  keys.reserve(items.size());
  for (const Item& item : items) {
    keys.push_back(std::invoke(key, item));
  }
  std::vector<Item> sorted;
  sorted.reserve(items.size());
  for (const std::uint32_t index : ranked(keys)) {
    sorted.push_back(std::move(items[index]));
  }
  items = std::move(sorted);
}

}  // namespace sprawl
