// A world for simulation tests, made from formulas: ground, and a ring road if one is wanted.
#pragma once

#include "simulation/simulation.hpp"
#include "support/made_ground.hpp"

namespace sprawl {

/// A square with rounded corners, driven clockwise, centred on the middle of `tile`.
struct RingRoad {
  Tile tile;
  float half_side = 150.0F;
  float corner_radius = 8.0F;

  [[nodiscard]] DVec2 centre() const { return tile.area().centre(); }

  [[nodiscard]] double distance_to(const DVec3& position) const {
    const DVec2 out = glm::abs(from_above(position) - centre()) - double{half_side - corner_radius};
    return std::abs(glm::length(glm::max(out, 0.0)) + std::min(0.0, std::max(out.x, out.y)) -
                    corner_radius);
  }

  [[nodiscard]] LaneTile lanes(const Relief& relief) const {
    constexpr std::uint32_t count = 4;
    LaneTile data;
    for (std::uint32_t side = 0; side < count; ++side) {
      const float straight = half_side - corner_radius;
      std::vector<Vec2> line;
      line.reserve(70);
      for (int step = 0; step < 60; ++step) {
        line.emplace_back(straight * (step / 30.0F - 1.0F), -half_side);
      }
      for (int step = 0; step <= 8; ++step) {
        const float angle = step * pi / 16.0F;
        line.push_back(Vec2(straight, -straight) +
                       corner_radius * Vec2(std::sin(angle), -std::cos(angle)));
      }
      Lane lane{.key = side + 1,
                .points = {static_cast<std::uint32_t>(data.points.size()),
                           static_cast<std::uint32_t>(line.size())},
                .next = {side, 1},
                .width = 3.5F,
                .speed_limit = 17.0F,
                .road_class = RoadClass::primary};
      for (Vec2 point : line) {
        for (std::uint32_t turn = 0; turn < side; ++turn) {
          point = right_of(point);
        }
        const Vec3 placed = at_height(point + tile_size / 2.0F, relief(centre() + DVec2(point)));
        lane.length += data.points.size() > lane.points.first
                           ? glm::distance(data.points.back(), placed)
                           : 0.0F;
        data.points.push_back(placed);
      }
      data.lanes.push_back(lane);
      data.links.push_back({tile, (side + 1) % count + 1});
    }
    return data;
  }
};

/// The sedan's measurements, with no meshes.
inline Prefab bare_car() {
  return {.nodes = {{.name = "car",
                     .components = {{"vehicle", {}},
                                    {"chassis", {{"size", {1.78, 1.42, 4.4}}}},
                                    {"tyres", {{"radius", {0.33}}}}}},
                    {"wheel_front_left", 0, {-0.78F, 0.33F, -1.35F}},
                    {"wheel_front_right", 0, {0.78F, 0.33F, -1.35F}},
                    {"wheel_rear_left", 0, {-0.78F, 0.33F, 1.35F}},
                    {"wheel_rear_right", 0, {0.78F, 0.33F, 1.35F}}}};
}

struct MadeWorld {
  TileRange tiles{{-2, -2}, {1, 1}};
  Relief relief = level_ground;
  std::optional<RingRoad> ring;
  std::function<SectorSolids(Sector)> solids = [](Sector) { return SectorSolids{}; };
  std::function<SectorEntities(Sector)> entities = [](Sector) { return SectorEntities{}; };
  std::map<std::string, Prefab> prefabs{{"sedan", bare_car()}};
  std::shared_ptr<const ArtSource> art;

  /// Each sector lists one building in its middle.
  [[nodiscard]] WorldSource source() const {
    WorldSource world;
    world.manifest.info.tiles = tiles;
    world.manifest.tiles.resize(tiles.count());
    if (ring) {
      world.manifest.tiles[tiles.index_of(ring->tile)].lane_metres = 8.0F * ring->half_side;
    }
    world.sectors = [self = *this](Sector sector) {
      const Thing building{
          Kind::building, {{60, 0, 60}, {68, 10, 68}}, hash_pair(sector.x, sector.z)};
      return SectorContents{
          shapes_of(sector, self.relief, self.solids(sector)), {building}, self.entities(sector)};
    };
    world.lanes = [self = *this](Tile tile) {
      return self.ring && self.ring->tile == tile ? self.ring->lanes(self.relief) : LaneTile{};
    };
    world.blueprints = {entities, [all = prefabs](std::string_view name) -> Result<Prefab> {
                          const auto found = all.find(std::string(name));
                          if (found == all.end()) {
                            return fail("there is no prefab '{}'", name);
                          }
                          return found->second;
                        }};
    world.art = art;
    return world;
  }
};

}  // namespace sprawl
