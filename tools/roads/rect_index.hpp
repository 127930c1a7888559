// Finds which of many fixed rectangles overlap a given one.
#pragma once

#include <cstdint>
#include <vector>

#include "core/math.hpp"

namespace sprawl {

class RectIndex {
 public:
  RectIndex() = default;
  explicit RectIndex(std::vector<Rect> rects);

  /// Calls `test` once with the index of each, until it returns true.
  template <class Test>
  bool any(const Rect& area, Test&& test) const {
    if (!bounds_.overlaps(area)) {
      return false;
    }
    const IVec2 first = cell_of(area.min);
    const IVec2 last = cell_of(area.max);
    for (IVec2 cell = first; cell.y <= last.y; ++cell.y) {
      for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
        const std::size_t slot = cell.y * cells_.x + cell.x;
        for (std::uint32_t entry = starts_[slot]; entry < starts_[slot + 1]; ++entry) {
          // A pair counts only in the first cell that both touch.
          const Rect& rect = rects_[entries_[entry]];
          if (rect.overlaps(area) && glm::max(cell_of(rect.min), first) == cell &&
              test(entries_[entry])) {
            return true;
          }
        }
      }
    }
    return false;
  }

  template <class Visit>
  void each(const Rect& area, Visit&& visit) const {
    any(area, [&](std::uint32_t index) {
      visit(index);
      return false;
    });
  }

 private:
  [[nodiscard]] IVec2 cell_of(const DVec2& point) const {
    return {(bounds_.nearest(point) - bounds_.min) * cells_per_metre_};
  }

  std::vector<Rect> rects_;
  Rect bounds_;
  double cells_per_metre_ = 1.0;
  IVec2 cells_{};
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> entries_;
};

}  // namespace sprawl
