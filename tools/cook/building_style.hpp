// Chooses how a building looks from its use, its size and its neighbourhood.
#pragma once

#include "map/map.hpp"

namespace sprawl {

struct BuildingStyle {
  Colour wall;
  Colour trim;  ///< Cornices, parapets and eaves.
  Colour tiles;
  Colour felt;  ///< Of flat roofs.
  Facade facade = Facade::house;
  GroundFloor street_floor = GroundFloor::windows;  ///< Of walls that face a street.
  double bay_width = 3.0;                           ///< Metres, before it is fitted to a wall.
  std::uint8_t seed = 0;
};

/// What most homes are made of.
enum class Tradition : std::uint8_t { mixed, stucco, brick };

/// From the world's place on Earth.
[[nodiscard]] Tradition tradition_of(const WorldInfo& world);

/// The same building in the same place always gets the same style.
[[nodiscard]] BuildingStyle style_of(const Building& building, Tradition tradition,
                                     bool in_dense_district);
/// A glass tower stands on stone, with shops.
[[nodiscard]] BuildingStyle podium_style_of(BuildingStyle tower);

/// Lighter by a factor above one, darker by one below.
[[nodiscard]] Colour shaded(Colour colour, float factor);

}  // namespace sprawl
