#include "roads/rect_index.hpp"

#include <algorithm>
#include <numeric>

namespace sprawl {

RectIndex::RectIndex(std::vector<Rect> rects) : rects_(std::move(rects)) {
  constexpr double smallest_cell = 12.0;  // Metres.
  constexpr double most_cells_a_side = 1500.0;
  if (rects_.empty()) {
    return;
  }
  for (const Rect& rect : rects_) {
    bounds_.add(rect);
  }
  const double extent = std::max(bounds_.size().x, bounds_.size().y);
  cells_per_metre_ = 1.0 / std::max(smallest_cell, extent / most_cells_a_side);
  cells_ = cell_of(bounds_.max) + 1;

  const auto each_slot = [&](auto&& visit) {
    for (std::uint32_t index = 0; index < rects_.size(); ++index) {
      const IVec2 first = cell_of(rects_[index].min);
      const IVec2 last = cell_of(rects_[index].max);
      for (int row = first.y; row <= last.y; ++row) {
        for (int column = first.x; column <= last.x; ++column) {
          visit(row * cells_.x + column, index);
        }
      }
    }
  };
  starts_.assign(cells_.x * cells_.y + 1, 0);
  each_slot([&](int slot, std::uint32_t) { ++starts_[slot]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  entries_.resize(starts_.back());
  each_slot([&](int slot, std::uint32_t index) { entries_[--starts_[slot]] = index; });
}

}  // namespace sprawl
