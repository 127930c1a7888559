// What shines in one tile. Positions are relative to the corner of the sector that lists them.
#pragma once

#include <string_view>

#include "world/sector_pieces.hpp"

namespace sprawl {

inline constexpr std::string_view lights_piece = "lights";

/// A bright part of the map's own geometry. The renderer decides how each kind shines.
struct BuiltLight {
  enum class Kind : std::uint32_t { lamp, lamp_by_day, shop, window };

  Vec3 position{};
  Vec3 normal{};
  float radius = 0.0F;  ///< Metres.
  Colour colour;
  Kind kind = Kind::lamp;
};

struct SectorLights {
  std::vector<BuiltLight> built;
  /// All but the trees. Which of them have lights is up to their prefabs, which a game may replace.
  std::vector<Placement> placements;

  void members(this auto& self, auto& visit) { visit(self.built, self.placements); }
};

struct LightTile {
  std::vector<SectorLights> sectors;  ///< In `index_in_tile` order.

  void members(this auto& self, auto& visit) { visit(self.sectors); }
};

}  // namespace sprawl
