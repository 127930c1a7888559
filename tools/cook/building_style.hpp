// Chooses how a building looks from its use, its height and its district.
#pragma once

#include "assets/finishes.hpp"
#include "map/map.hpp"
#include "world/district_tile.hpp"

namespace sprawl {

struct BuildingStyle {
  Colour wall;
  Colour trim;  ///< Cornices, parapets and eaves.
  Colour tiles;
  Colour felt;  ///< Of flat roofs.
  Family family = Family::house;
  Cladding cladding = Cladding::stucco;
  Tiling tiling = Tiling::pantiles;
  Decking decking = Decking::gravel;
  GroundFloor street_floor = GroundFloor::windows;  ///< Of walls that face a street.
  double bay_width = 3.0;                           ///< Metres, before it is fitted to a wall.
  std::uint8_t seed = 0;

  [[nodiscard]] bool is_glass() const { return family >= Family::curtain; }
  /// Whether it is of the time of cornices and chimneys.
  [[nodiscard]] bool is_old() const {
    return (family <= Family::loft && family != Family::balconied) || family == Family::piers;
  }
  [[nodiscard]] FacadeLook facade() const {
    return {.colour = wall, .family = family, .cladding = cladding, .seed = seed};
  }
  [[nodiscard]] Material blank_wall() const {
    return finished(wall, Finish::wall, std::to_underlying(cladding));
  }
  [[nodiscard]] Material pitched_roof() const {
    return {tiles, Surface::roof_tiles, {std::to_underlying(tiling)}};
  }
  [[nodiscard]] Material flat_roof() const {
    return {felt, Surface::roof_flat, {std::to_underlying(decking)}};
  }
};

/// What most homes are made of.
enum class Tradition : std::uint8_t { mixed, stucco, brick };

/// From the world's place on Earth.
[[nodiscard]] Tradition tradition_of(const WorldInfo& world);

/// The same building in the same place always gets the same style.
[[nodiscard]] BuildingStyle style_of(const Building& building, Tradition tradition,
                                     DistrictKind district);
/// A glass tower stands on stone, with shops.
[[nodiscard]] BuildingStyle podium_style_of(BuildingStyle tower);

/// Lighter by a factor above one, darker by one below.
[[nodiscard]] Colour shaded(Colour colour, float factor);

}  // namespace sprawl
