// Finds the trees near a place. It is filled anew in each round, since most of them move.
#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "core/math.hpp"

namespace sprawl {

class TreeGrid {
 public:
  struct Item {
    Vec2 place{};        ///< World metres, seen from above.
    float reach = 0.0F;  ///< Metres within which a client gets it.
    std::uint32_t tree = 0;
  };

  /// Leaves out those for which `is_local` is false.
  void fill(std::span<const Item> items, const auto& is_local) {
    starts_.assign(side * side + 2, 0);
    for (const Item& item : items) {
      starts_[cell_of(item.place) + 2] += is_local(item) ? 1 : 0;
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_.back());
    for (const Item& item : items) {
      if (is_local(item)) {
        items_[starts_[cell_of(item.place) + 1]++] = item;
      }
    }
  }

  /// Visits all that are within `radius`, and some more.
  void visit_near(const Vec2& place, float radius, const auto& visit) const {
    const IVec2 first(glm::floor((place - radius) / cell_size));
    const IVec2 last = glm::min(IVec2(glm::floor((place + radius) / cell_size)), first + side - 1);
    for (int z = first.y; z <= last.y; ++z) {
      for (int x = first.x; x <= last.x; ++x) {
        const std::size_t cell = cell_at({x, z});
        for (std::uint32_t index = starts_[cell]; index < starts_[cell + 1]; ++index) {
          visit(items_[index]);
        }
      }
    }
  }

 private:
  static constexpr int side = 128;            ///< Cells. Beyond them the grid repeats.
  static constexpr float cell_size = 128.0F;  ///< Metres.

  static std::size_t cell_at(const IVec2& cell) {
    return (cell.y & (side - 1)) * side + (cell.x & (side - 1));
  }
  static std::size_t cell_of(const Vec2& place) { return cell_at(glm::floor(place / cell_size)); }

  std::vector<std::uint32_t> starts_;
  std::vector<Item> items_;
};

}  // namespace sprawl
