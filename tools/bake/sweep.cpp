#include "bake/sweep.hpp"

#include <hwy/highway.h>

#include <algorithm>

namespace sprawl {
namespace {

namespace simd = hwy::HWY_NAMESPACE;

struct SweepSettings {
  float headroom = 5.0F;         ///< Metres from a cell's highest open ground to its ceiling.
  float shortest_step = 2.0F;    ///< Metres.
  float step_share = 0.05F;      ///< Of the distance so far.
  float least_enclosure = 0.2F;  ///< A cell is kept if this share of its horizon is above level.
};
constexpr SweepSettings settings;

constexpr float unbounded = std::numeric_limits<float>::infinity();

Vec2 heading(int direction) {
  const float angle = 2.0F * pi * static_cast<float>(direction) / horizon_directions;
  return {std::cos(angle), std::sin(angle)};
}

/// Of the square of `size` metres whose corner is `metre`. Both are whole numbers of samples.
float highest_ground(const TerrainPatch& ground, IVec2 metre, int size) {
  static_assert(terrain_spacing == occluder_texel);
  float highest = -unbounded;
  for (int z = metre.y; z <= metre.y + size; z += occluder_texel) {
    for (int x = metre.x; x <= metre.x + size; x += occluder_texel) {
      highest = std::max(highest, ground.heights[(z * patch_samples + x) / occluder_texel]);
    }
  }
  return highest;
}

void find_floors(const TerrainPatch& ground, IVec2 corner, ViewCell& cell) {
  for (int index = 0; index < std::ssize(cell.floors); ++index) {
    const IVec2 square(index % ViewCell::floors_per_side, index / ViewCell::floors_per_side);
    const float floor =
        highest_ground(ground, corner + square * ViewCell::floor_size, ViewCell::floor_size);
    cell.floors[index] = static_cast<std::uint8_t>(
        std::clamp((cell.ceiling - floor) / ViewCell::floor_unit, 0.0F, 255.0F));
  }
}

/// Folds the values in halves, which the compiler does eight at a time.
template <std::size_t count>
float lowest_of(const std::array<float, count>& values) {
  if constexpr (count == 1) {
    return values[0];
  } else {
    std::array<float, count / 2> lower{};
    for (std::size_t index = 0; index < count / 2; ++index) {
      const float other = values[index + count / 2];
      lower[index] = values[index] < other ? values[index] : other;
    }
    return lowest_of(lower);
  }
}

bool is_enclosed(const ViewCell& cell) {
  int raised = 0;
  for (int direction = 0; direction < horizon_directions; ++direction) {
    std::uint8_t step = 0;
    for (const auto& ring : cell.rises) {
      step += ring[direction];
    }
    raised += step > step_of_slope(0.0F) ? 1 : 0;
  }
  return static_cast<float>(raised) >= settings.least_enclosure * horizon_directions;
}

}  // namespace

Sweep::Sweep(const Vicinity& vicinity) : vicinity_(vicinity), occluders_(find_occluders(vicinity)) {
  const std::size_t widest = plan_steps();
  const std::size_t side = occluders_.side;
  const std::size_t area = side * side;
  windows_ = occluders_.tops;
  windows_.resize(widest * area, no_occluder);
  // Windows that wrap round the map's edge are wrong, but no step reaches them.
  for (std::size_t index = 0; index + area < windows_.size(); ++index) {
    windows_[index + area] = std::min(
        {windows_[index], windows_[index + 1], windows_[index + side], windows_[index + side + 1]});
  }
}

int Sweep::plan_steps() {
  const int side = occluders_.side;
  int widest = 1;
  for (int direction = 0; direction < horizon_directions; ++direction) {
    float distance = settings.shortest_step;
    for (int ring = 0; ring < horizon_rings; ++ring) {
      while (distance < horizon_reaches[ring]) {
        // The axes lie between wedges, so the ends of an arc bound it.
        Bounds<Vec2> arc;
        arc.add(heading(direction) * distance / float{occluder_texel});
        arc.add(heading(direction + 1) * distance / float{occluder_texel});
        const IVec2 first(glm::floor(arc.min + 1e-3F));
        const IVec2 size = IVec2(glm::ceil(arc.max - 1e-3F)) + 1 - first;
        const int window = std::max(size.x, size.y);
        const IVec2 corner = first - (window - size) / 2;
        steps_[direction][ring].push_back(
            {((window - 1) * side + corner.y) * side + corner.x, 1.0F / distance});
        widest = std::max(widest, window);
        distance += std::max(settings.shortest_step, settings.step_share * distance);
      }
    }
  }
  return widest;
}

void Sweep::find_horizon(int first, const Lanes& start, ViewCell& cell) const {
  const std::ptrdiff_t side = occluders_.side;
  constexpr simd::FixedTag<float, texels_per_side> row;
  const auto ceiling = simd::Set(row, cell.ceiling);
  for (int direction = 0; direction < horizon_directions; ++direction) {
    Lanes slopes = start;
    std::uint8_t inner = 0;
    for (int ring = 0; ring < horizon_rings; ++ring) {
      for (const Step step : steps_[direction][ring]) {
        const float* tops = &windows_[first + step.window];
        const auto per_metre = simd::Set(row, step.per_metre);
#pragma GCC unroll 8
        for (std::ptrdiff_t z = 0; z < texels_per_side; ++z) {
          float* steepest = &slopes[z * texels_per_side];
          const auto slope = (simd::LoadU(row, tops + z * side) - ceiling) * per_metre;
          simd::StoreU(simd::Max(simd::LoadU(row, steepest), slope), row, steepest);
        }
      }
      const std::uint8_t outer = step_of_slope(lowest_of(slopes));
      cell.rises[ring][direction] = outer - std::exchange(inner, outer);
    }
  }
}

std::optional<ViewCell> Sweep::cell_of(Sector sector, int index) const {
  const TerrainPatch& ground = vicinity_.shapes(sector).ground.front();
  const IVec2 corner =
      IVec2(index % view_cells_per_side, index / view_cells_per_side) * view_cell_size;
  const IVec2 origin = IVec2(vicinity_.offset_of(sector)) + corner;
  ViewCell cell{.index = index, .ceiling = -unbounded};
  Lanes start;
  start.fill(unbounded);
  for (int place = 0; place < view_cell_size * view_cell_size; ++place) {
    const IVec2 metre(place % view_cell_size, place / view_cell_size);
    if (!occluders_.is_built(origin + metre)) {
      const IVec2 texel = metre / occluder_texel;
      cell.open[metre.y] |= 1U << metre.x;
      start[texel.y * texels_per_side + texel.x] = no_occluder;
      cell.ceiling = std::max(
          cell.ceiling, highest_ground(ground, corner + texel * occluder_texel, occluder_texel));
    }
  }
  if (cell.ceiling == -unbounded) {
    return std::nullopt;
  }
  cell.ceiling += settings.headroom;
  find_floors(ground, corner, cell);
  find_horizon((origin.y * occluders_.side + origin.x) / occluder_texel, start, cell);
  return is_enclosed(cell) ? std::optional(cell) : std::nullopt;
}

SectorCells Sweep::cells_of(Sector sector) const {
  SectorCells found;
  if (!may_be_enclosed(sector)) {
    return found;
  }
  for (int index = 0; index < view_cells_per_side * view_cells_per_side; ++index) {
    if (const std::optional<ViewCell> cell = cell_of(sector, index)) {
      found.cells.push_back(*cell);
    }
  }
  return found;
}

bool Sweep::may_be_enclosed(Sector sector) const {
  constexpr int reach = static_cast<int>(horizon_reaches.back()) / occluder_texel;
  constexpr int across = sector_size / occluder_texel + 2 * reach;
  const float lowest_ceiling =
      std::ranges::min(vicinity_.shapes(sector).ground.front().heights) + settings.headroom;
  const IVec2 first = IVec2(vicinity_.offset_of(sector)) / occluder_texel - reach;
  for (int z = first.y; z < first.y + across; ++z) {
    const std::span row = std::span(occluders_.tops).subspan(z * occluders_.side + first.x, across);
    if (std::ranges::max(row) > lowest_ceiling) {
      return true;
    }
  }
  return false;
}

}  // namespace sprawl
