// A map: what the importer and the generator make, and the builder turns into a world.
// Positions are world metres seen from above.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "assets/mesh.hpp"
#include "core/hash.hpp"
#include "map/polygon.hpp"
#include "world/world_info.hpp"

namespace sprawl {

/// Metres. No stored road or building is larger, so a tile depends only on its eight neighbours.
inline constexpr double largest_feature = 768.0;

/// The most tiles along a side of a world.
inline constexpr int largest_world_tiles = 64;

/// Metres; the height of land whose elevation is not known.
inline constexpr float flat_land_height = 2.0F;

enum class Structure : std::uint8_t { ground, bridge, tunnel };

/// Roads meet where they have exactly the same point. Stored roads meet only at their ends.
struct Road {
  StableId id = 0;
  std::string name;
  std::vector<DVec2> points;
  std::vector<float> heights;  ///< One for each point; empty until the builder has set them.
  RoadClass road_class = RoadClass::residential;
  Structure structure = Structure::ground;
  int layer = 0;                ///< Where roads cross without meeting, the higher layer is on top.
  int lanes_forward = 1;        ///< At least one.
  int lanes_backward = 1;       ///< None on a one-way road.
  float lane_width = 3.0F;      ///< Metres.
  float pavement_width = 2.0F;  ///< Metres on each side; zero for none.
  float speed_limit = 13.9F;    ///< Metres a second.

  [[nodiscard]] float half_width() const {
    return static_cast<float>(lanes_forward + lanes_backward) * lane_width / 2.0F;
  }
};

enum class BuildingUse : std::uint8_t {
  house,
  apartments,
  offices,
  shops,
  industry,
  civic,
  shed,
  canopy,  ///< A roof with no walls.
  tank,    ///< Walls with no windows, as of a silo or a chimney too.
};

enum class Roof : std::uint8_t { flat, gabled, hipped };

/// A prism of a building, such as a tower on its podium.
struct BuildingPart {
  Polygon shape;
  float bottom = 0.0F;  ///< Metres above the building's ground floor.
  float top = 6.0F;     ///< Likewise; the roof is included.
  int storeys = 2;
  Roof roof = Roof::flat;
};

struct Building {
  StableId id = 0;
  std::string name;
  BuildingUse use = BuildingUse::house;
  std::vector<BuildingPart> parts;    ///< At least one.
  std::optional<Colour> wall_colour;  ///< Else the builder picks one.
  std::optional<Colour> roof_colour;
};

[[nodiscard]] inline Rect bounds_of(const Building& building) {
  Rect bounds;
  for (const BuildingPart& part : building.parts) {
    bounds.add(bounds_of(part.shape.outer));
  }
  return bounds;
}

/// Where areas overlap, the use listed later wins.
enum class LandUse : std::uint8_t {
  farmland,
  residential,
  commercial,
  industrial,
  dirt,
  grass,
  scrub,
  park,
  wood,
  rock,
  beach,
  pitch,
  square,
  car_park,
  water,
  hole,  ///< No ground, for something else to fill.
};

/// Stored areas are cut at the edges of tiles, and the cuts keep the id.
struct Area {
  StableId id = 0;
  std::string name;
  LandUse use = LandUse::grass;
  Polygon shape;
  /// Metres; zero for the sea. Water with none, such as a river, runs just below the elevation.
  /// The builder digs the bed.
  std::optional<float> water_level;
};

enum class StripUse : std::uint8_t { footpath, track, tarmac, railway, hedge, wall };

/// Something long and narrow that follows the ground, and that traffic does not use. Stored strips
/// are cut like areas.
struct Strip {
  StableId id = 0;
  StripUse use = StripUse::footpath;
  float width = 2.0F;         ///< Metres.
  std::vector<DVec2> points;  ///< At least two, and none twice in a row.
};

/// A prefab on the ground, such as a tree that the map names.
struct Prop {
  StableId id = 0;
  std::string prefab;
  DVec2 position{};
};

struct Features {
  std::vector<Road> roads;
  std::vector<Building> buildings;
  std::vector<Area> areas;
  std::vector<Strip> strips;
  std::vector<Prop> props;
};

/// The height of the bare land, in metres. Smooth, defined everywhere, and safe on any thread.
/// Where the map has a sea, it is at least 1.5 everywhere, over the sea too.
using Elevation = std::function<float(const DVec2&)>;

struct Map {
  WorldInfo info;
  Features features;  ///< All within `info.tiles`.
  Elevation elevation;
  int height_spacing = 8;  ///< Metres between the samples that are stored of it; a power of two.
};

}  // namespace sprawl
