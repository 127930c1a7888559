#include "cook/raster.hpp"

#include <algorithm>

#include "cook/rings.hpp"

namespace sprawl {

std::vector<RowRun> Lattice::runs_in(const Polygon& polygon) const {
  // Rounded in world terms, before the corner is taken off, so that all tiles round alike.
  const auto first_sample_from = [](double place, double corner) {
    return static_cast<int>(std::clamp(
        std::ceil(place / terrain_spacing) - corner / terrain_spacing, 0.0, double{raster_side}));
  };
  constexpr int row_stride = raster_side + 1;
  std::vector<int> crossings;
  crossings.reserve(32);
  for_each_edge(polygon, [&](const Edge& edge) {
    const bool southwards = edge.from.y < edge.to.y;
    const DVec2 north = southwards ? edge.from : edge.to;
    const DVec2 south = southwards ? edge.to : edge.from;
    const int end = first_sample_from(south.y, corner_.y);
    for (int row = first_sample_from(north.y, corner_.y); row < end; ++row) {
      const double share = (position({0, row}).y - north.y) / (south.y - north.y);
      crossings.push_back(row * row_stride +
                          first_sample_from(north.x + (south.x - north.x) * share, corner_.x));
    }
  });
  std::ranges::sort(crossings);
  std::vector<RowRun> runs;
  runs.reserve(crossings.size() / 2);
  for (std::size_t entry = 0; entry + 1 < crossings.size(); entry += 2) {
    runs.push_back({crossings[entry] / row_stride, crossings[entry] % row_stride,
                    crossings[entry + 1] % row_stride});
  }
  return runs;
}

}  // namespace sprawl
