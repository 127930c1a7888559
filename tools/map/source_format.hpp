// What the reader and the writer of source folders agree on. Stored worlds hold these words and
// numbers, so none may change its meaning. Names are in the order of their enumerations.
#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "map/map.hpp"

namespace sprawl {

inline constexpr int source_version = 1;
/// Of a map tile that has an open tunnel. Other files keep to the version above.
inline constexpr int open_tunnels_version = 2;

/// How the samples of height tiles become metres.
struct HeightScale {
  double lowest = -256.0;    ///< Metres; of sample zero.
  double step = 1.0 / 64.0;  ///< Metres from one value to the next.
  double flat = 2.0;         ///< Metres; the height of a tile with no file.
};

inline constexpr auto driving_side_names = std::to_array<std::string_view>({"right", "left"});
inline constexpr auto road_class_names = std::to_array<std::string_view>(
    {"motorway", "primary", "secondary", "tertiary", "residential", "service"});
inline constexpr auto structure_names =
    std::to_array<std::string_view>({"ground", "bridge", "tunnel"});
inline constexpr auto building_use_names = std::to_array<std::string_view>(
    {"house", "apartments", "offices", "shops", "industry", "civic", "shed", "canopy", "tank"});
inline constexpr auto roof_names = std::to_array<std::string_view>({"flat", "gabled", "hipped"});
inline constexpr auto land_use_names = std::to_array<std::string_view>(
    {"farmland", "residential", "commercial", "industrial", "dirt", "grass", "scrub", "park",
     "wood", "rock", "beach", "pitch", "square", "car-park", "water", "hole"});
inline constexpr auto strip_use_names =
    std::to_array<std::string_view>({"footpath", "track", "tarmac", "railway", "hedge", "wall"});

static_assert(strip_use_names.size() == std::to_underlying(StripUse::wall) + 1);
static_assert(road_class_names.size() == std::to_underlying(RoadClass::service) + 1);
static_assert(building_use_names.size() == std::to_underlying(BuildingUse::tank) + 1);
static_assert(land_use_names.size() == std::to_underlying(LandUse::hole) + 1);

}  // namespace sprawl
