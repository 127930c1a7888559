// What the `detail` of a building's materials means. shaders/surfaces.glsl has the twins.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "assets/mesh.hpp"

namespace sprawl {

/// A kind of facade: its windows, and the relief round them.
enum class Family : std::uint8_t {
  house,
  tenement,   ///< Sash windows under stone lintels.
  shuttered,  ///< Tall windows with louvred shutters.
  mansion,    ///< French windows with pediments, over a rusticated base.
  balconied,  ///< Modern flats, with sliding doors.
  civic,      ///< Tall arches between pilasters.
  loft,       ///< A warehouse, with wide windows of small panes.
  shed,       ///< A works, with a row of high windows.
  ribbon,     ///< Offices with unbroken bands of glass.
  grid,       ///< Offices with deep windows in a frame.
  piers,      ///< Offices with dark strips between upright piers.
  curtain,    ///< A wall of glass.
  finned,     ///< The same, behind upright fins.
};
inline constexpr int family_count = 13;

enum class Cladding : std::uint8_t { stucco, brick, stone, concrete, boards, sheet_metal };

/// A pattern for `Surface::matte`, in its first `detail`. `uv` is in metres unless stated.
enum class Finish : std::uint8_t {
  none,
  wall,        ///< The second `detail` is a `Cladding`.
  awning,      ///< Then the shop's number and its facade's seed. v: 0 at the hem, to 1.
  shop_sign,   ///< Likewise. `uv` runs from 0 to 1.
  railing,     ///< Iron bars before the colour. v: 0 at the foot, to 1.
  balustrade,  ///< Of glass, and likewise.
  louvres,
  fans,  ///< One in each unit of `uv`.
  solar_cells,
  skylight,  ///< A pane in each unit of `uv`.
  helipad,   ///< `uv` runs from -1 to 1.
  planting,
};

/// The first `detail` of `Surface::roof_tiles`.
enum class Tiling : std::uint8_t { pantiles, slates, seamed_metal };
/// The first `detail` of `Surface::roof_flat`.
enum class Decking : std::uint8_t { gravel, felt, pavers, sedum };

struct FacadeLook {
  Colour colour;
  Family family = Family::house;
  Cladding cladding = Cladding::stucco;
  GroundFloor ground_floor = GroundFloor::windows;
  bool doors = false;
  std::uint8_t seed = 0;
  Vec2 cell{3.0F};  ///< Metres of a bay and a storey. They are kept to 0.3 m, from 2 to 6.5.
};

[[nodiscard]] inline Material facade_material(FacadeLook look) {
  const auto steps = [](float metres) {
    return static_cast<unsigned>(std::clamp(std::lround((metres - 2.0F) / 0.3F), 0L, 15L));
  };
  look.colour.alpha = static_cast<std::uint8_t>(steps(look.cell.x) | steps(look.cell.y) << 4U);
  const auto kind =
      static_cast<std::uint8_t>(std::to_underlying(look.family) +
                                16 * std::to_underlying(look.cladding) + (look.doors ? 128 : 0));
  return {look.colour, Surface::facade, {kind, std::to_underlying(look.ground_floor), look.seed}};
}

/// Of a `Surface::facade`.
[[nodiscard]] constexpr Family family_of(const Material& facade) {
  return Family(facade.detail[0] % 16);
}
[[nodiscard]] constexpr Cladding cladding_of(const Material& facade) {
  return Cladding(facade.detail[0] / 16 % 8);
}

[[nodiscard]] constexpr Material finished(Colour colour, Finish finish, std::uint8_t second = 0,
                                          std::uint8_t third = 0) {
  return {colour, Surface::matte, {std::to_underlying(finish), second, third}};
}

}  // namespace sprawl
