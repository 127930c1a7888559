// Small road networks taken through the builder, with no files.
#pragma once

#include <optional>

#include "roads/prepare_roads.hpp"
#include "roads/road_works.hpp"
#include "world/road_graph.hpp"

namespace sprawl {

inline Road street(StableId id, std::vector<DVec2> points) {
  return {.id = id, .points = std::move(points)};
}

inline float flat_land(const DVec2& /*place*/) {
  return 2.0F;
}

/// Roads should lie within the four tiles round the origin; tile (0, 0) gets ground and geometry.
struct BuiltRoads {
  explicit BuiltRoads(std::vector<Road> roads, Elevation land = flat_land,
                      DrivingSide side = DrivingSide::right)
      : map{.info = {.tiles = {{-1, -1}, {0, 0}}, .driving_side = side},
            .features = {.roads = std::move(roads)},
            .elevation = std::move(land)},
        graph(map.info.tiles, [this](Tile tile) { return works(tile).lanes(); }) {
    Jobs jobs(2);
    prepare_roads(map, jobs);
  }

  [[nodiscard]] RoadWorks works(Tile tile = {}) const {
    return {map.features.roads, map.info.driving_side, tile};
  }

  [[nodiscard]] HeightGrid ground(Tile tile = {}) const {
    HeightGrid grid{tile.corner(), 2.0, tile_size / 2 + 1};
    for (int index = 0; index < grid.side * grid.side; ++index) {
      grid.heights.push_back(map.elevation(grid.position({index % grid.side, index / grid.side})));
    }
    works(tile).shape_ground(grid);
    return grid;
  }

  [[nodiscard]] std::vector<LaneView> lanes(LaneKind kind) {
    std::vector<LaneView> found;
    for (int index = 0; index < map.info.tiles.count(); ++index) {
      found.append_range(graph.lanes_in(map.info.tiles.at(index)));
    }
    std::erase_if(found, [&](const LaneView& lane) { return lane->kind != kind; });
    return found;
  }

  [[nodiscard]] TileSummary summary() const {
    TileSummary counts;
    works().count(counts);
    return counts;
  }

  Map map;
  RoadGraph graph;
};

}  // namespace sprawl
