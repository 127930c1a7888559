// Finds the items near a place, by the cells of an unbounded grid that their bounds touch.
#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "core/math.hpp"

namespace sprawl {

class CellIndex {
 public:
  /// Metres.
  explicit CellIndex(double cell_size) : cell_size_(cell_size) {}

  void add(const Rect& bounds, std::size_t item) {
    for_each_cell(bounds, [&](std::uint64_t key) {
      cells_[key].push_back(static_cast<std::uint32_t>(item));
    });
  }

  /// In ascending order. It includes every item whose bounds overlap `area`, and some others.
  [[nodiscard]] std::vector<std::uint32_t> near(const Rect& area) const {
    std::vector<std::uint32_t> items;
    for_each_cell(area, [&](std::uint64_t key) {
      if (const auto cell = cells_.find(key); cell != cells_.end()) {
        items.insert(items.end(), cell->second.begin(), cell->second.end());
      }
    });
    std::ranges::sort(items);
    items.erase(std::ranges::unique(items).begin(), items.end());
    return items;
  }

  [[nodiscard]] std::vector<std::uint32_t> near(const DVec2& point, double radius) const {
    return near({point - radius, point + radius});
  }

 private:
  void for_each_cell(const Rect& area, const auto& visit) const {
    const IVec2 first(glm::floor(area.min / cell_size_));
    const IVec2 last(glm::floor(area.max / cell_size_));
    for (int row = first.y; row <= last.y; ++row) {
      for (int column = first.x; column <= last.x; ++column) {
        visit(static_cast<std::uint64_t>(row) << 32U | static_cast<std::uint32_t>(column));
      }
    }
  }

  double cell_size_;
  std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> cells_;
};

}  // namespace sprawl
