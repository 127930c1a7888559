#include "world/view_cells.hpp"

#include <algorithm>

namespace sprawl {
namespace {

/// Steps are even in the inverse hyperbolic sine of the slope, so they are finest near level.
constexpr float step_size = 0.05F;
constexpr int level_step = 4;
constexpr int highest_step = 56;

}  // namespace

std::uint8_t step_of_slope(float slope) {
  const float step = std::floor(std::asinh(slope) / step_size - 1e-3F) + level_step;
  return static_cast<std::uint8_t>(std::clamp(step, 0.0F, float{highest_step}));
}

float slope_of_step(std::uint8_t step) {
  return step == 0 ? -1e9F : std::sinh(static_cast<float>(step - level_step) * step_size);
}

bool ViewCell::holds(Vec2 place, float height) const {
  const IVec2 metre = glm::clamp(IVec2(place), 0, view_cell_size - 1);
  const IVec2 square = metre / floor_size;
  const float depth =
      floor_unit * static_cast<float>(floors[square.y * floors_per_side + square.x]);
  return (open[metre.y] >> metre.x & 1) != 0 && height <= ceiling &&
         height >= ceiling - depth + wall_clearance;
}

const ViewCell* SectorCells::holding(const DVec3& eye) const {
  const DVec2 place = from_above(eye) - Sector::containing(from_above(eye)).corner();
  const IVec2 square = glm::min(IVec2(place) / view_cell_size, view_cells_per_side - 1);
  const auto cell =
      std::ranges::find(cells, square.y * view_cells_per_side + square.x, &ViewCell::index);
  const bool held = cell != cells.end() && cell->holds(Vec2(place) - Vec2(square * view_cell_size),
                                                       static_cast<float>(eye.y));
  return held ? &*cell : nullptr;
}

Path bake_pack(const Path& world, Tile tile) {
  return world / ".cache" / "occlusion" / fmt::format("{}_{}.pack", tile.x, tile.z);
}

std::string cells_piece(Sector sector) {
  return fmt::format("cells {}", index_in_tile(sector));
}

Result<std::uint64_t> bake_key(const Path& world, TileRange tiles, Tile tile) {
  const TileRange around{{tile.x - 1, tile.z - 1}, {tile.x + 1, tile.z + 1}};
  std::uint64_t key = 0;
  for (int index = 0; index < around.count(); ++index) {
    if (tiles.contains(around.at(index))) {
      const Result<Pack> cooked = Pack::open(tile_pack(world, around.at(index)));
      SPRAWL_TRY(cooked);
      key = hash_pair(key, cooked->key());
    }
  }
  return hash_pair(key, hash_bytes(to_bytes(tile)));
}

template <>
Result<SectorCells> CookedWorld::tile_piece(Tile tile, std::string_view name) const {
  const Path path = bake_pack(folder_, tile);
  if (std::error_code error; !std::filesystem::exists(path, error)) {
    return SectorCells{};
  }
  const Result<Pack> pack = Pack::open(path);
  if (pack && bake_key(folder_, info().tiles, tile) == pack->key()) {
    if (Result<SectorCells> cells = pack->read<SectorCells>(name)) {
      return cells;
    }
  }
  return fail("the baked occlusion is out of date, and is ignored; `sprawl bake {}` renews it",
              folder_.string());
}

}  // namespace sprawl
