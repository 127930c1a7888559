#include "core/ranking.hpp"

#include <algorithm>
#include <numeric>

namespace sprawl {

// Deals them into about as many equal ranges as there are keys, and sorts each range.
std::vector<std::uint32_t> ranked(std::span<const std::uint64_t> keys) {
  if (keys.empty()) {
    return {};
  }
  const auto [least, most] = std::ranges::minmax(keys);
  const int shift = std::max(std::bit_width(most - least) - std::bit_width(keys.size()), 0);
  const auto range_of = [&](std::uint64_t key) { return (key - least) >> shift; };
  std::vector<std::uint32_t> starts(range_of(most) + 2);
  for (const std::uint64_t key : keys) {
    ++starts[range_of(key)];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> order(keys.size());
  for (auto index = static_cast<std::uint32_t>(keys.size()); index-- > 0;) {
    order[--starts[range_of(keys[index])]] = index;
  }
  for (std::size_t range = 0; shift > 0 && range + 1 < starts.size(); ++range) {
    if (starts[range + 1] - starts[range] > 1) {
      std::ranges::sort(order.begin() + starts[range], order.begin() + starts[range + 1], {},
                        [&](std::uint32_t index) { return std::pair(keys[index], index); });
    }
  }
  return order;
}

}  // namespace sprawl
